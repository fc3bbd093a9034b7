"""Bob the cleric, the worked example of AD&D, as dice and as a shopping list."""


def faces_for(*scores):
    """Four dice for each score, of which the last is the one dropped."""
    return [face for score in scores for face in ((score + 2) // 3, (score + 1) // 3, score // 3, 1)]


BOB = [*faces_for(6, 11, 9, 11, 16, 14), 6, 1, 2, 3]
BOBS_GEAR = "ring mail, a small shield, a footman’s mace, a backpack, an iron holy symbol, a tinderbox, iron rations"
