"""Guests' names, which can be said aloud: `guest-BraveOtter42`, or `guest-LapinAgile42`."""

import secrets
from collections.abc import Iterator

from games.core.names import LONGEST

PREFIX = "guest-"

# No colour, no word for a body, and no animal that is an insult or a level of the computer. The
# French ones are masculine, to agree with any adjective, and have no accent, for any keyboard.
ANIMALS = {
    "en": (
        "Badger Bee Bison Crane Cub Deer Dove Eagle Egret Elk Falcon Finch Fox Gecko Hare Hawk "
        "Heron Ibis Jay Kiwi Lark Lion Llama Moose Newt Orca Otter Owl Puffin Puma Quail Raven "
        "Robin Seal Stork Swan Tiger Trout Wolf Wren"
    ),
    "fr": (
        "Aigle Bison Cabri Canari Castor Cerf Chat Cygne Daim Dauphin Faon Faucon Furet Geai Gecko "
        "Hibou Ibis Isard Condor Kiwi Lama Lapin Lion Loir Loup Merle Milan Okapi Ours Paon "
        "Pinson Poney Puma Renard Renne Saumon Tatou Tigre Toucan Yak"
    ),
}
ADJECTIVES = {
    "en": (
        "Agile Alert Bold Brave Bright Brisk Calm Clever Cool Daring Deft Eager Fair Gentle Glad "
        "Grand Happy Jolly Keen Kind Lucky Merry Neat Noble Quick Quiet Royal Sunny Swift Wise"
    ),
    "fr": (
        "Actif Adroit Agile Alerte Amical Brave Calme Curieux Discret Doux Fier Fort Franc Gentil "
        "Habile Hardi Jovial Joyeux Loyal Malin Matinal Noble Poli Rapide Rieur Royal Sage Serein "
        "Vif Zen"
    ),
}
# Numbers that some read as sex, drugs or hate.
AVOIDED = ("14", "18", "28", "69", "88", "420", "666", "911")
# Each name that is taken makes the next one longer, so a crowd costs a few tries and no more.
_DIGITS = (2, 3, 4, 4, 5, 5)
_MOST_DIGITS = 7


def candidates(language: str) -> Iterator[str]:
    """Names to try in turn until one is free."""
    for digits in _DIGITS:
        yield _name(language, digits)
    while True:
        yield _name(language, _MOST_DIGITS)


def _name(language: str, digits: int) -> str:
    language = language if language in ANIMALS else "en"
    while True:
        animal = secrets.choice(ANIMALS[language].split())
        adjective = secrets.choice(ADJECTIVES[language].split())
        words = animal + adjective if language == "fr" else adjective + animal
        number = str(secrets.choice(range(10 ** (digits - 1), 10**digits)))
        name = PREFIX + words + number
        if len(name) <= LONGEST and not any(part in number for part in AVOIDED):
            return name
