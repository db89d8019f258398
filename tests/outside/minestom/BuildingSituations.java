// Versions: 1.21.11
import net.minestom.server.event.player.PlayerBlockPlaceEvent;
import net.minestom.server.instance.block.Block;

/** A plugin that puts another block where the player places one. */
final class BuildingSituations implements Situations {
    @Override
    public void addTo(TestServer server) {
        server.on(PlayerBlockPlaceEvent.class, event -> {
            if (server.isOn(event.getPlayer(), "swaps-blocks")) event.setBlock(Block.GLASS);
        });
    }
}
