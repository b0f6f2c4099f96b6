"""What tests of a tournament on a real server share."""

from datetime import UTC, datetime, timedelta

from games import rules
from tests.support.cluster import on_postgres, sql
from tests.support.waiting import until


def set_up(organiser, players, **terms):
    """Gives the address, under the API, of a tournament that these players have entered."""
    path = f"/tournaments/{organiser.post('/tournaments', name='Friday', **terms)['id']}"
    for player in players:
        player.post(f"{path}/enter")
    return path


def skip_pause(site, *paths):
    """Make the next round of these tournaments due now."""
    ids = [path.rpartition("/")[2] for path in paths]
    among = ", ".join(["%s"] * len(ids))
    rounds = "UPDATE tournaments_tournamentround SET starts_at = %s WHERE state = 'upcoming'"
    sql(
        site, f"{rounds} AND starts_at IS NOT NULL AND tournament_id IN ({among})", _now(site), *ids
    )
    tournaments = "UPDATE tournaments_tournament SET due_at = %s WHERE due_at IS NOT NULL"
    sql(site, f"{tournaments} AND id IN ({among})", _now(site), *ids)


def run_out(site, duel_id):
    """Leave one entry so little time that the clock ends it, on a site whose runs are long."""
    sql(site, "UPDATE games_duel SET seconds = 1, due_at = %s WHERE id = %s", _now(site), duel_id)


def entry_of(player, path):
    return until(lambda: player.get(path)["my_duel"], "the round to start")


def recount(reader, path):
    """Each player's points and total, from nothing but the rounds' records and the rules."""
    sums = {}
    for round_ in reader.get(path)["rounds"]:
        assert round_["state"] == "over"
        cards, scores = rules.deal(round_["seed"]), {}
        for row in reader.get(f"/rounds/{round_['id']}/standings")["items"]:
            [run] = reader.get(f"/duels/{row['duel']}/record")["runs"]
            scores[run["player"]] = rules.score(cards, [move["cell"] for move in run["moves"]])
        for player, score in scores.items():
            duels = sum((score > other) + (score == other) / 2 for other in scores.values())
            points, total = sums.get(player, (0, 0))
            # The duel against oneself gave half of the point for playing.
            sums[player] = points + duels + 0.5, total + score
    return sums


def published(reader, path):
    rows = reader.get(f"{path}/standings")["items"]
    return {row["player"]: (row["points"], row["total"]) for row in rows if row["points"]}


def _now(site, ago=0):
    now = datetime.now(UTC) - timedelta(seconds=ago)
    return now if on_postgres(site) else str(now.replace(tzinfo=None))


def called_round(site, organiser, players, **terms):
    """Starts a called round with a long time for each card. Gives its address and its entries."""
    usual = {"pace": "called", "card_seconds": 30, "rounds": 1}
    path = set_up(organiser, players, **usual | terms)
    organiser.post(f"{path}/start")
    skip_pause(site, path)
    return path, [entry_of(player, path) for player in players]


def run_call_out(site, duel_id):
    """Let the open card's time and its grace pass, in this entry's round."""
    past = _now(site, ago=2)
    round_id = "(SELECT round_id FROM games_duel WHERE id = %s)"
    sql(site, f"UPDATE games_round SET call_ends_at = %s WHERE id = {round_id}", past, duel_id)


def let_pass(site, path, time):
    """Move the clock on for a tournament in own time, by bringing each of its dates forward."""
    shift = "{0} - %s" if on_postgres(site) else "strftime('%Y-%m-%d %H:%M:%f', {0}, %s)"
    by = time if on_postgres(site) else f"-{time.total_seconds()} seconds"
    pk = path.rpartition("/")[2]
    rounds = "IN (SELECT round_id FROM tournaments_tournamentround WHERE tournament_id = %s)"
    for table, columns, where in (
        ("tournaments_tournament", ("starts_at", "closes_at", "due_at"), "id = %s"),
        ("games_duel", ("start_by", "due_at", "expires_at"), f"round_id {rounds}"),
        ("games_round", ("closes_at",), f"id {rounds}"),
    ):
        changes = ", ".join(f"{column} = {shift.format(column)}" for column in columns)
        sql(site, f"UPDATE {table} SET {changes} WHERE {where}", *[by] * len(columns), pk)
