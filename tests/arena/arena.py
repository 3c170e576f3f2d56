"""What the arena's tools share: the maps, and the statistics."""
import math
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "system"))

# Wesnoth's maps on which two players fight each other. Only the first group is used for tuning.
TUNING_MAPS = [f"multiplayer_{name}" for name in """Basilisk Den_of_Onis Fallenstar_Lake Hamlets Hornshark_Island
    Sablestone_Delta Silverhead_Crossing Sullas_Ruins The_Freelands Weldyn_Channel Cynsaun_Battlefield""".split()]
HELD_OUT_MAPS = [f"multiplayer_{name}" for name in """Aethermaw Arcanclave_Citadel Clearing_Gushes elensefar_courtyard
    Hellhole Howling_Ghost_Badlands Ruined_Passage Ruphus_Isle Swamp_of_Dread The_Walls_of_Pyrennis
    thousand_stings_garrison Tombs_of_Kesorak""".split()]
TURNS = 40


def rate(wins, games):
    """A share with its 95% Wilson interval."""
    if not games:
        return "no games"
    z2, share = 1.96 ** 2, wins / games
    middle, half = share + z2 / games / 2, math.sqrt(z2 * (share * (1 - share) + z2 / games / 4) / games)
    low, high = ((middle + sign * half) / (1 + z2 / games) for sign in (-1, 1))
    return f"{wins}/{games} = {share:.1%} ({abs(low):.1%} to {high:.1%})"
