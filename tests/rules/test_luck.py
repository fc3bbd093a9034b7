import random

import pytest
from pydantic import ValidationError

from rules.odds.luck import MAX_COUNT, UNUSUAL, Tally


def rolled(source, sizes, count):
    return Tally().plus((sides, source.randint(1, sides)) for sides in source.choices(sizes, k=count))


def test_small_dice_are_counted_by_face_and_the_old_tally_is_untouched():
    first = Tally().plus([(6, 6), (6, 1)])
    (panel,) = first.plus([(6, 6)]).panels
    assert (panel.title, panel.labels) == ("d6", ("1", "2", "3", "4", "5", "6"))
    assert panel.observed == (1, 0, 0, 0, 0, 2)
    assert panel.expected == (0.5,) * 6
    assert first.count == 2


@pytest.mark.parametrize("sides", [21, 25, 29, 100, 997])
def test_each_face_of_a_large_die_once_is_just_what_is_expected(sides):
    (panel,) = Tally().plus((sides, face) for face in range(1, sides + 1)).panels
    assert panel.observed == pytest.approx(panel.expected)
    assert panel.count == sides


def test_panels_are_the_three_most_rolled_and_never_a_d1():
    tally = Tally().plus([(1, 1)] * 9 + [(4, 1)] + [(6, 1)] * 2 + [(100, 1)] * 3 + [(20, 1)] * 4)
    assert [panel.title for panel in tally.panels] == ["d20", "d100 and big dice, in tenths", "d6"]
    assert tally.count == 19


def test_a_tally_stays_small_and_survives_being_stored():
    tally = rolled(random.Random(1), [*range(1, 200), 10**6], 20_000)
    stored = tally.model_dump_json(exclude_defaults=True)
    assert len(stored) < 1_200
    assert Tally.model_validate_json(stored) == tally
    assert Tally().plus([]).model_dump_json(exclude_defaults=True) == "{}"


def test_a_full_tally_can_still_be_stored_after_another_roll():
    full = Tally(faces={2: (MAX_COUNT, 0)}, bands=(MAX_COUNT // 10,) * 10, expected=(MAX_COUNT / 10,) * 10)
    assert Tally.model_validate_json(full.plus([(2, 1), (100, 1)]).model_dump_json()) == full
    assert full.verdict.startswith("Unusual")


@pytest.mark.parametrize(
    "data",
    [
        {"faces": {"6": [1, 2]}},
        {"faces": {"21": [0] * 21}},
        {"faces": {"2": [-1, 1]}},
        {"faces": {"2": [MAX_COUNT + 1, 1]}},
        {"bands": [1] * 10},
        {"bands": [1] * 9, "expected": [1] * 9},
        {"bands": [1] * 10, "expected": [2] * 10},
        {"bands": [1] * 10, "expected": [10] + [0] * 9},
        {"bands": [1] * 10, "expected": [float("nan")] * 10},
    ],
)
def test_a_tally_that_no_dice_could_make_is_invalid(data):
    with pytest.raises(ValidationError):
        Tally.model_validate(data)


@pytest.mark.parametrize("faces", [[], [(6, 1)] * 29, [(1, 1)] * 100, [(sides, 1) for sides in range(2, 21)] * 3])
def test_too_few_rolls_get_no_verdict(faces):
    assert Tally().plus(faces).verdict.startswith("Too few rolls to tell")


@pytest.mark.parametrize(
    ("row", "chance", "verdict"),
    [
        ((10,) * 6, 1, "Ordinary: in 60 dice, fair ones would look at least this uneven about 99% of the time."),
        ((60, 40), 0.0455, "Ordinary: in 100 dice, fair ones would look at least this uneven about 5% of the time."),
        ((5, 8, 9, 8, 10, 20), 0.0199, "about 2% of the time"),
        ((20, 10, 10, 10, 0), 0.0005, "less than 1 time in 1,000"),
        ((65, 35), 0.0027, "about 1 time in 370, which is rare but no proof"),
    ],
)
def test_the_chance_is_that_of_the_chi_squared_tables(row, chance, verdict):
    tally = Tally(faces={len(row): row})
    assert tally.chance == pytest.approx(chance, abs=0.00005)
    assert verdict in tally.verdict


@pytest.mark.parametrize(("sizes", "count"), [([6], 30), ([20], 60), ([100], 100), ([4, 7, 12, 23, 35], 150)])
@pytest.mark.sampled
def test_fair_dice_are_called_unusual_about_as_rarely_as_claimed(sizes, count):
    source = random.Random(count)
    tallies = [rolled(source, sizes, count) for _ in range(2_000)]
    assert UNUSUAL / 2 <= sum(tally.verdict.startswith("Unusual") for tally in tallies) / 2_000 <= UNUSUAL * 1.6


@pytest.mark.parametrize("sides", [6, 20, 100])
def test_dice_that_secretly_keep_the_better_of_two_are_caught(sides):
    source = random.Random(sides)
    for _ in range(50):
        faces = [(sides, max(source.randint(1, sides), source.randint(1, sides))) for _ in range(200)]
        assert Tally().plus(faces).verdict.startswith("Unusual")
