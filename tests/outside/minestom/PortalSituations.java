// Versions: 1.21.11
import net.minestom.server.MinecraftServer;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.entity.Player;
import net.minestom.server.event.player.PlayerTickEvent;
import net.minestom.server.event.player.PlayerUseItemOnBlockEvent;
import net.minestom.server.instance.Instance;
import net.minestom.server.instance.InstanceContainer;
import net.minestom.server.instance.block.Block;
import net.minestom.server.item.Material;
import net.minestom.server.tag.Tag;
import net.minestom.server.world.DimensionType;

/** With the switch `portals`, a frame around x 2 to 3, y 64 to 66, z 3 can be lit. `dead-portals` lead nowhere. */
final class PortalSituations implements Situations {
    private static final Tag<Boolean> HAS_LEFT = Tag.Boolean("has-left-by-portal");

    @Override
    public void addTo(TestServer server) {
        server.on(PlayerUseItemOnBlockEvent.class, event -> {
            if (!server.isOn(event.getPlayer(), "portals")) return;
            var fire = event.getPosition().relative(event.getBlockFace());
            boolean isInside = fire.blockZ() == 3 && fire.blockX() / 2 == 1 && fire.blockY() >= 64 && fire.blockY() <= 66;
            if (isInside && event.getItemStack().material() == Material.FLINT_AND_STEEL) light(event.getInstance());
        });
        server.on(PlayerTickEvent.class, event -> {
            Player player = event.getPlayer();
            if (!server.isOn(player, "portals") || server.isOn(player, "dead-portals") || player.hasTag(HAS_LEFT)) return;
            if (player.getInstance().getBlock(player.getPosition()).compare(Block.NETHER_PORTAL)) leave(player);
        });
    }

    private static void light(Instance world) {
        for (int x = 2; x <= 3; x++) {
            for (int y = 64; y <= 66; y++) world.setBlock(x, y, 3, Block.NETHER_PORTAL);
        }
    }

    private static void leave(Player player) {
        player.setTag(HAS_LEFT, true);
        InstanceContainer nether = MinecraftServer.getInstanceManager().createInstanceContainer(DimensionType.THE_NETHER);
        nether.setGenerator(unit -> unit.modifier().fillHeight(63, 64, Block.NETHERRACK));
        player.setInstance(nether, new Pos(0.5, 64, 0.5));
    }
}
