import net.minestom.server.MinecraftServer;
import net.minestom.server.coordinate.Point;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.entity.Player;
import net.minestom.server.entity.PlayerHand;
import net.minestom.server.event.player.PlayerBlockInteractEvent;
import net.minestom.server.event.player.PlayerLeaveBedEvent;
import net.minestom.server.event.player.PlayerUseItemEvent;
import net.minestom.server.instance.InstanceContainer;
import net.minestom.server.instance.block.Block;
import net.minestom.server.item.ItemStack;
import net.minestom.server.item.Material;
import net.minestom.server.world.DimensionType;

/** With the switch `buckets-and-beds`, buckets follow Minestom's line of sight, and a bed takes a player in. */
final class BucketAndBedSituations implements Situations {
    private static final String SWITCH = "buckets-and-beds";

    @Override
    public void addTo(TestServer server) {
        server.on(PlayerUseItemEvent.class, event -> {
            if (server.isOn(event.getPlayer(), SWITCH) && event.getHand() == PlayerHand.MAIN) useBucket(event.getPlayer());
        });
        server.on(PlayerBlockInteractEvent.class, event -> {
            if (!server.isOn(event.getPlayer(), SWITCH) || !event.getBlock().compare(Block.RED_BED)) return;
            event.getPlayer().sendMessage("clicked the bed");
            event.getPlayer().enterBed(event.getBlockPosition());
        });
        server.on(PlayerLeaveBedEvent.class, event -> {
            if (server.isOn(event.getPlayer(), SWITCH)) event.getPlayer().sendMessage("left the bed");
        });
        server.command("visit-dimension", (player, words) -> {
            InstanceContainer world = MinecraftServer.getInstanceManager()
                    .createInstanceContainer(words[0].equals("nether") ? DimensionType.THE_NETHER : DimensionType.THE_END);
            world.setGenerator(unit -> unit.modifier().fillHeight(63, 64, Block.STONE));
            player.setInstance(world, new Pos(0.5, 64, 0.5)).thenRun(() -> player.sendMessage("arrived"));
        });
    }

    /** Water is only ever poured on top of the block that is seen. */
    private static void useBucket(Player player) {
        Point seen = player.getTargetBlockPosition(5);
        if (seen == null) return;
        Material held = player.getItemInMainHand().material();
        if (held == Material.WATER_BUCKET) {
            player.getInstance().setBlock(seen.add(0, 1, 0), Block.WATER);
            player.setItemInMainHand(ItemStack.of(Material.BUCKET));
        } else if (held == Material.BUCKET && player.getInstance().getBlock(seen).compare(Block.WATER)) {
            player.getInstance().setBlock(seen, Block.AIR);
            player.setItemInMainHand(ItemStack.of(Material.WATER_BUCKET));
        }
    }
}
