"""Groups of verbs by which the page of `blackbox ui` plays, records and pauses steps."""

WALKING = frozenset(("walk_to", "step_on"))
ON_TOP_OF_A_BLOCK = frozenset(("walk_to", "place"))  # They take the free place above a solid block.
CHANGING_BLOCKS = frozenset(("dig", "place", "click_block"))
AT_AN_ENTITY = frozenset(("interact", "attack", "follow"))
TYPED_WORDS = ("say", "input", "type")
SHORT_FOR_ITEM = ("click", "hover", "hold")  # A bare text as their value is an item's id.
REFUSABLE = frozenset(("dig", "place", "open", "join"))  # They fail when the server refuses them.
# The steps inside these run against a clock or beside each other, so a pause comes before the whole block.
PLAYED_WHOLE = frozenset(("together", "eventually"))
# These verbs and checks would count other players who stand nearby, aim at them, be blocked by them, or lose
# a dropped item to them.
MEETING_OTHER_PLAYERS = AT_AN_ENTITY | {
    *("entity", "tab_list", "server_list", "complete"),
    *("fight", "place", "drop", "dig", "mine", "sleep"),
}
