"""What the rule sheet leaves open: how we settled each question, and why."""

from django.utils.translation import gettext_lazy as _

RULINGS = (
    (_("The run"), (
        (
            _("The clock starts when you press Start, no card is shown before, and it never "
              "pauses."),
            _("You choose your moment, and nobody gets free time to think."),
        ),
        (
            _("A move that reaches the server up to one second late still counts."),
            _("A slow connection should not cost you your last card."),
        ),
        (
            _("Running out of time or cards ends your run alone. You may also end it early "
              "and keep your points."),
            _("The sheet lets you watch your opponent afterwards, so their run must go on."),
        ),
    )),
    (_("Scoring"), (
        (
            _("The order of the cards in a line does not matter."),
            _("It does not matter in a poker hand either."),
        ),
        (
            _("The multiplier counts only lines worth at least a pair, and applies to the sum "
              "of their points."),
            _("The sheet multiplies figures, and a line with nothing in it is not one."),
        ),
        (
            _("A full line with no figure scores nothing, and is cleared all the same."),
            _("The sheet has no ending for a full grid, so the grid must never jam."),
        ),
        (
            _("All the lines that one card completes are scored first, then cleared together."),
            _("Clearing one first would break the others, and nothing could ever be "
              "multiplied."),
        ),
        (
            _("The 50 cards come from two packs of 52, with no jokers."),
            _("Five of a kind needs duplicates, and the sheet names no wild card."),
        ),
        (
            _("A line counts once, as its best-paying figure."),
            _("With two packs, a flush can also hold two pairs. It is paid as a flush."),
        ),
        (
            _("An ace is high or low in a straight, but a straight does not wrap round."),
            _("As in poker: A-2-3-4-5 and 10-J-Q-K-A count, and Q-K-A-2-3 does not."),
        ),
        (
            _("Equal scores are a draw. Time left earns nothing."),
            _("The sheet decides by points alone, and speed would favour a fast connection."),
        ),
    )),
    (_("Fair play"), (
        (
            _("A secret seed fixes the deal when the table opens. Its fingerprint is public "
              "at once, and the seed when the duel is over."),
            _("Anyone can check that the cards were settled beforehand and were the same for "
              "both."),
        ),
        (
            _("Your cards, grid and score stay hidden from everyone else until your "
              "opponent’s run has ended. Until then they see only your clock and how many "
              "cards you have placed."),
            _("Your opponent gets the same cards, and could read anything public in a second "
              "window."),
        ),
        (
            _("While the other seat is empty, others see only whether you have begun."),
            _("Otherwise players could pick out the weak or abandoned runs."),
        ),
        (
            _("Once your run has ended, you alone may see its debrief: what each level of the "
              "computer scores on the deal, and a review of your moves."),
            _("You need not wait for your opponent to learn from a run. It says nothing of "
              "theirs, and shows no card that you did not turn."),
        ),
    )),
    (_("Tables"), (
        (
            _("You may play at the same time or one after the other, and the opener may play "
              "before anyone accepts."),
            _("Nobody should have to wait for an opponent to turn up."),
        ),
        (
            _("Strength is your Glicko-2 rating as shown when you accept, provisional or not. "
              "A rating equal to the maximum may sit, and a guest counts as 1500."),
            _("The number that you see is the number that decides."),
        ),
        (
            _("A table is rated or friendly from the moment it opens, and only registered "
              "players sit at a rated one."),
            _("If it depended on who accepts, a bad run could be handed to a guest."),
        ),
        (
            _("A table with an invitation is listed like any other, and anyone who qualifies "
              "may take the seat. You cannot invite someone who could not sit, and declining "
              "leaves the table open."),
            _("The sheet allows invitations, but no private tables."),
        ),
        (
            _("You may cancel your table only while nobody has accepted and you have seen no "
              "card."),
            _("A bad run cannot be thrown away."),
        ),
        (
            _("A duel against the computer may be cancelled until you start."),
            _("Nobody is kept waiting, and you have seen no card."),
        ),
        (
            _("A table expires after 7 days with no opponent. Once both seats are taken, each "
              "player has 24 hours to start or loses by forfeit. If neither starts, the duel "
              "is void."),
            _("Every duel has to end, and staying away must not be a way to avoid a loss."),
        ),
        (
            _("No duel ends while a run is being played. Until that run ends, a latecomer may "
              "still accept or start."),
            _("A deadline should never take the cards out of someone’s hands."),
        ),
        (
            _("You may hold 5 seats that you have not started, and 50 open tables."),
            _("One player should not fill the lobby or keep a crowd waiting."),
        ),
    )),
    (_("Outages, bans and blocks"), (
        (
            _("An outage of ours puts your deadline to start back by its own length."),
            _("You should not forfeit because the site was down."),
        ),
        (
            _("If a run’s clock ran out during an outage of ours, or lost more than 30 "
              "seconds to it, the duel ends as usual but is not rated."),
            _("Our fault should cost nobody rating."),
        ),
        (
            _("If your opponent is banned before your duel is decided, you lose no rating and "
              "do not forfeit."),
            _("Someone else’s cheating should cost you nothing."),
        ),
        (
            _("A player whom you block may still accept your table, but their phrases do not "
              "reach you."),
            _("The sheet allows no private tables, but nobody has to listen."),
        ),
    )),
    (_("Rounds"), (
        (
            _("In a round, many people play one deal, once each. Your entry cannot be "
              "cancelled, and is not one of your 5 seats."),
            _("Everyone gets one attempt, and a round should not keep you from duels."),
        ),
        (
            _("A round changes no rating, and no tally of wins."),
            _("A second account could scout a deal that so many share."),
        ),
        (
            _("Until the round has closed and its last run has ended, its seed, records and "
              "reviews are sealed, and only you see your cards. Your own debrief is open, and "
              "a tournament has its broadcast."),
            _("Anything shown sooner could be copied by someone who has yet to play."),
        ),
        (
            _("Equal scores share a rank, and the next rank is skipped: 1, 2, 2, 4."),
            _("Speed breaks no tie in a duel, so it breaks none here."),
        ),
        (
            _("Bots are listed without a rank, and count in nobody’s rank or points."),
            _("People should be ranked against people."),
        ),
        (
            _("A banned player leaves the standings. The ranks close up, and the points that "
              "others have earned stay."),
            _("A cheat keeps no place, and nobody else pays for it."),
        ),
    )),
    (_("The daily deal"), (
        (
            _("There is one round for each day in the site’s time zone, the same everywhere. "
              "Guests may enter."),
            _("Everyone can talk about the same deal on the same day."),
        ),
        (
            _("A run started before midnight is played out, and counts for that day. An entry "
              "not started by then is void."),
            _("Midnight should not cut a run short, but the day has to end."),
        ),
        (
            _("Scores are public during the day. Anyone can replay the runs once the deal is "
              "revealed."),
            _("A score gives no card away, but a replay does."),
        ),
        (
            _("Your streak counts the days in a row on which you placed a card. It stands "
              "until you miss a whole day."),
            _("It rewards turning up, at any hour and with any score."),
        ),
    )),
    (_("Tournaments"), (
        (
            _("A tournament is a set number of rounds, each with a new deal. All the clocks "
              "start together, by themselves. A round closes with its last run, and the next "
              "starts after a pause."),
            _("One deal is too much luck to rank people by, and nobody should hold up the "
              "others."),
        ),
        (
            _("A run that ends with no card placed is an absence, and one with no card after "
              "a fifth of its time is ended. Two absences in a row withdraw you."),
            _("Nobody should wait out the clock for an empty chair."),
        ),
        (
            _("In a called round, everyone gets each card at the same moment, and has a few "
              "seconds to place it. The next comes once all have. There is no other clock, and "
              "an outage of ours only stops the calling."),
            _("Nobody can learn a card early, from a second window or a neighbour’s phone."),
        ),
        (
            _("A called card that you miss goes on the first empty cell of b1, d1, a2, e2, a4, "
              "e4, b5 and d5, then of the rest in reading order. It scores, and is never judged. "
              "After two in a row, nobody waits for you until you are back. If you place no card "
              "yourself, the round is an absence."),
            _("A locked phone should cost you little, and hold nobody up."),
        ),
        (
            _("Others see where you put a called card only once its call has ended."),
            _("Until then they could copy your move."),
        ),
        (
            _("You may withdraw, or enter late or again, from the next round on. Your points "
              "stay."),
            _("People arrive late and get called away."),
        ),
        (
            _("A round gives 1 point for playing, 1 for each player with a lower score, and ½ "
              "for each with the same score. An absent player earns none, and is not counted "
              "as beaten."),
            _("It is a duel against everyone at once. Scores of 300, 120, 120 and an absence "
              "give 3, 1½, 1½ and 0."),
        ),
        (
            _("Players rank by points, then by the total of their scores."),
            _("One lucky deal should not outweigh the other rounds."),
        ),
        (
            _("A round that an outage of ours spoiled is void, and is played again with a new "
              "deal."),
            _("Some players lost time, and all have seen the cards."),
        ),
        (
            _("An outage of ours puts back the limit for your first card by its own length."),
            _("An absent player should not make everyone play a round again."),
        ),
        (
            _("The broadcast shows every run only as far as the slowest player still playing "
              "has come, and how many cards each has placed. Even a final score waits."),
            _("Nobody still playing can learn a card or a move that they could use."),
        ),
        (
            _("In own time, all the rounds are open until the close, and you play them in order "
              "when you like. Once your run has ended, you see every other run of that deal. "
              "Missing a deal withdraws nobody, and an outage voids no round."),
            _("Friends are not always online together, and the cards are no more use to someone "
              "who has played them."),
        ),
        (
            _("In own time you may enter until the close, and a run started by then is played "
              "out. Scores and provisional standings are public."),
            _("Nobody waits for a latecomer, and a score gives no card away."),
        ),
        (
            _("A challenge is a tournament in own time that anyone can start, and that is open "
              "for seven days. It is in no list, and counts for no ladder or leaderboard."),
            _("It is for those who are given its link, and it relies on trust."),
        ),
        (
            _("Every other tournament is listed and can be watched. A club’s may admit its "
              "members only."),
            _("As with tables, nothing is played in private, but a club can have its own "
              "evening."),
        ),
    )),
    (_("A guest who signs in"), (
        (
            _("What you did as a guest joins your account, but none of it becomes rated."),
            _("You should lose nothing by signing in late, nor pick which duels count."),
        ),
        (
            _("If both played one round, the run that started first is kept. The standings of a "
              "revealed round do not change, and a duel between the two stays, with an "
              "anonymous name in the guest’s seat."),
            _("Signing in is never a second attempt, and rewrites nobody’s results."),
        ),
    )),
    (_("Cheating"), (
        (
            _("It is cheating to learn a deal’s cards with another account, to take a program’s "
              "moves against people unless you are a declared bot, or to win rated duels from "
              "an accomplice."),
            _("A result should measure your own play, on cards that you did not know."),
        ),
        (
            _("A duel in which neither player placed a card is void."),
            _("Nothing was played, so no rating should move."),
        ),
        (
            _("The boards of best scores count only called rounds, and runs of rated duels that "
              "ended before the other run started."),
            _("Nobody could have seen those cards beforehand."),
        ),
        (
            _("On the rating board, you are provisional until you have had five different rated "
              "opponents."),
            _("One accomplice should not be enough to reach the top."),
        ),
        (
            _("Evidence comes from moves and results alone. No address or device is stored for "
              "it."),
            _("Honest players should not be tracked, and friends often share a network."),
        ),
        (
            _("We weigh whether your moves foresee the cards, in the daily deal and in "
              "tournaments that are neither called nor challenges. Odds of 10,000 to 1 bring in "
              "a moderator, and at 1,000,000 to 1 you are set aside until one decides. Any "
              "other sign only brings in a moderator."),
            _("It is the only sign whose false alarms have a proven limit."),
        ),
        (
            _("If you are set aside you can still play, but with no rank, no leaderboard and no "
              "rated table. You alone are told why, and how to appeal."),
            _("The others are protected, and a mistake shames nobody."),
        ),
        (
            _("When a moderator confirms cheating, the player stays set aside. Each opponent "
              "gets back, once, the net rating lost to them in the last 30 days, up to their "
              "best rating before. Lifting the mark takes no refund back, and the evidence "
              "starts afresh."),
            _("Meeting a cheat should neither cost you rating nor earn you any."),
        ),
    )),
)  # fmt: skip
