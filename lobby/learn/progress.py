"""Which lessons a player has finished."""

from games.core.storage import writing
from games.duels.visibility import timestamp
from games.models import Player
from lobby.common import personal_data
from lobby.learn.course import COURSE, Chapter
from lobby.learn.models import FinishedLesson


def finished(player: Player | None) -> set[str]:
    if player is None:
        return set()
    return set(FinishedLesson.objects.filter(player=player).values_list("slug", flat=True))


def next_chapter(done: set[str]) -> Chapter | None:
    return next((chapter for chapter in COURSE if chapter.slug not in done), None)


def finish(player: Player, chapter: Chapter) -> None:
    with writing():
        FinishedLesson.objects.get_or_create(player=player, slug=chapter.slug)


def export(player: Player) -> object:
    rows = FinishedLesson.objects.filter(player=player).order_by("pk")
    return [{"lesson": row.slug, "finished_at": timestamp(row.finished_at)} for row in rows]


def forget(player: Player, **signal: object) -> None:
    FinishedLesson.objects.filter(player=player).delete()


@personal_data.brings("learn.FinishedLesson.player")
def bring(guest: Player, account: Player) -> None:
    personal_data.move(FinishedLesson.objects.all(), guest, account, one_per="slug")
