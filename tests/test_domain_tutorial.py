"""What docs/writing-a-domain.md shows is what its TOML blocks give."""

import re
from pathlib import Path

import pytest

import kenmore

PAGE = (Path(__file__).parents[1] / "docs" / "writing-a-domain.md").read_text("utf-8")
BLOCKS = re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL)
TABLE = re.findall(r"^\| (.+\.) \| (.+) \| (.+) \| `(\w+)` \|$", PAGE, re.MULTILINE)


@pytest.fixture
def frames(tmp_path):
    def frames(text, blocks=BLOCKS):
        path = tmp_path / "recalls.toml"
        path.write_text("\n".join(blocks), "utf-8")
        return kenmore.parse(text, domain=path).frames

    return frames


def test_the_first_node_gives_the_frame_shown(frames):
    (frame,) = frames("Norvik Foods recalled the cookies.", BLOCKS[:1])
    assert f"{frame.concept.upper()}    “{frame.trigger.text}”, {frame.status}" in PAGE
    assert list(frame.slots) == ["company", "product"]
    for slot, (phrase,) in frame.slots.items():
        assert f"{slot} {phrase.describe(notes=True)}\n" in PAGE


def test_each_row_of_the_table_is_a_frame(frames):
    assert len(TABLE) == 4
    for sentence, company, product, status in TABLE:
        (frame,) = frames(sentence)
        slots = {slot: phrase.text for slot, (phrase,) in frame.slots.items()}
        assert (frame.concept, frame.status) == ("recall", status)
        assert slots == {"company": company, "product": product}


def test_the_constraint_removes_the_wrong_sense(frames):
    assert frames("The mayor recalled his childhood.", BLOCKS[:-1])
    assert not frames("The mayor recalled his childhood.")


def test_the_mistake_gets_the_message_shown(frames):
    with pytest.raises(kenmore.DataError) as error:
        frames("Anything.", [block.replace('["goods"]', '["good"]') for block in BLOCKS])
    assert f"Error: {error.value}\n" in PAGE
