"""What `validate` says about the plan of a `build` step."""

import re

AT = "x: 0, y: 64, z: 0"
KEY = "key: {C: stone, '1': dirt}"
FULL_LAYER = f"[{', '.join(['C' * 16] * 16)}]"
# The value, the text that the error must point at, and its title.
MISTAKES = [
    (f"{{{AT}, {KEY}, layers: [[CC, CX]]}}", "CX", "'X' is not in the plan's key"),
    (f"{{{AT}, {KEY}, layers: [[CC, C.C]]}}", "C.C", "This row has 3 letters, and the first has 2"),
    (f"{{{AT}, {KEY}, layers: [[C], [., C]]}}", "[., C]", "This layer has 2 rows, and the first has 1"),
    (f"{{{AT}, {KEY}, layers: [[CCC, 1.1]]}}", "1.1", "YAML reads this row as a number"),
    (f"{{{AT}, {KEY}, layers: [[..]]}}", "[[", "This plan has no block"),
    (f"{{{AT}, {KEY}, layers: [{', '.join([FULL_LAYER] * 3)}]}}", "[[", "768 blocks"),
    (f"{{{AT}, {KEY}, layers: [[{'C' * 17}]]}}", "CC", "out of range"),
    (f"{{{AT}, key: {{C: stone, ST: stone}}, layers: [[C]]}}", "ST", "'ST' cannot stand for a block"),
    (f"{{{AT}, layers: [[C]]}}", "{", "This plan needs key"),
    (f"{{{AT}}}", "{", "either 'layers' or 'plan'"),
    ("{plan: nether_portal, x: 1}", "{", "This plan needs y, z"),
    ("castle", "castle", ""),
]


def test_each_mistake_is_named_with_its_place(project):
    lines = [f"  - build: {value}" for value, _, _ in MISTAKES]
    project.write("test.yaml", "\n".join(["steps:", *lines]))
    output = project.blackbox("validate", "test.yaml").expect(2).output
    for number, (line, (_, text, title)) in enumerate(zip(lines, MISTAKES, strict=True), 2):
        assert re.search(rf"test.yaml:{number}:{line.index(text) + 1}: .*{re.escape(title)}", output), line


def test_a_layer_that_is_text_gets_an_example(project):
    project.write("test.yaml", f'steps:\n  - build: {{{AT}, {KEY}, layers: ["CC\\nCC"]}}')
    project.blackbox("validate", "test.yaml").expect(2, 'For example: ["CCC", "C.C"]')


def test_good_plans_are_valid_and_a_misspelt_block_gets_a_warning(project):
    project.write(
        "test.yaml",
        """
        vars: {row: CC, block: stone}
        steps:
          - build:
              {x: ~1, y: ~, z: ~, layers: [["${row}", "11"], ["石 ", ..], ["石\u3000", ．。]],
               key: {C: "${block}", 1: dirt, 石: air}}
          - build: {plan: nether_portal, x: ~1, y: ~, z: ~, axis: z, dig: true}
          - build: nether_portal
            refused: true
          - build: {x: 0, y: 64, z: 0, layers: [[C]], key: {C: stoen}}
        """,
    )
    result = project.blackbox("validate", "test.yaml").expect(0, "'stoen' is not among the game's blocks")
    assert result.output.count("is not among") == 1
