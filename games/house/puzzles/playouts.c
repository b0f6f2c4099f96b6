/* Plays a position out with the trainer's fast player. playouts.py builds and calls it. */

#include "../train/selfplay.c"

void prepare(Learner *learner) { assemble_heads(&learner->weights); }

static void turn(Grid *grid, int card) {
    grid->unseen[card / SUITS]--;
    grid->placed++;
}

/* `cards` are the first `n` of a run, placed on `cells`. For each of `count` piles, which hold the
   rest of the run, `scores` gets the points from card `n` to the end. */
void play_out(Learner *learner, const int32_t *cards, const int32_t *cells, int n,
              const int32_t *piles, int count, int32_t *scores) {
    Lesson lesson = {.plan = STAR, .discount = 1};
    Grid start = {0};
    int points = 0;
    wipe(&start);
    for (int rank = 0; rank < RANKS; rank++) start.unseen[rank] = 2 * SUITS;
    for (int i = 0; i < n; i++) {
        turn(&start, cards[i]);
        points = place(&start, cells[i], cards[i], STAR);
    }
    for (int i = 0; i < count; i++) {
        Grid grid = start;
        scores[i] = points;
        while (grid.placed < PILE) {
            int card = *piles++;
            float values[CELLS];
            turn(&grid, card);
            weigh_cells(&learner->weights, &lesson, &grid, card, values);
            scores[i] += place(&grid, best_cell(&lesson, &grid, values, 0), card, STAR);
        }
    }
}
