/* Self-play with TD(lambda) on the grid after each move, and Adam. engine.py builds and calls it. */

#include "game.h"
#include "network.h"

typedef struct {
    uint64_t random;
    int32_t batches, batch, plan, steer_until;
    float rate, trace, discount, wander;
} Lesson;

typedef struct { Weights weights, gradient, momentum, variance; } Learner;

static Head heads[PILE];
static Unmix unmixes[PILE];

/* SplitMix64, strictly between 0 and 1. */
static double uniform(Lesson *lesson) {
    uint64_t z = lesson->random += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return (((z ^ z >> 31) >> 12) + 0.5) / (1ull << 52);
}

static void assemble_heads(const Weights *weights) {
    for (int placed = 0; placed < PILE; placed++) {
        const Vector *common = (const Vector *)&weights->common;
        const Vector *own = (const Vector *)&weights->own[placed];
        for (int i = 0; i < VECTORS(Head); i++) ((Vector *)&heads[placed])[i] = common[i] + own[i];
        const float (*mix)[HIDDEN] = (const void *)heads[placed].mix;
        float (*unmix)[WIDTH] = (void *)unmixes[placed].mix;
        for (int j = 0; j < HIDDEN; j++)
            for (int i = 0; i < WIDTH; i++) unmix[j][i] = mix[i][j];
    }
}

/* Points now plus the discounted value after, for each empty cell. The card is already counted
   in `placed` and `unseen`. A move that clears nothing changes few features, so only those are
   summed again. */
static void weigh_cells(const Weights *weights, const Lesson *lesson, const Grid *grid, int card,
                        float *values) {
    Sums base, change[LINES];
    Activity activity;
    int rank = card / SUITS;
    sum_features(&base, weights, grid);
    add_feature(&base, weights, rank_feature(grid, rank, EMPTY), -1);
    add_feature(&base, weights, spare_feature(grid), -1);
    for (int line = 0; line < LINES; line++) {
        if (grid->size[line] == 4) continue;
        int hand = grid->hand[line], grown = T.grown[hand][rank];
        int suit = grid->suit[line], new_suit = suit_with(grid, line, card);
        Sums sums = {0};
        for (int view = 0; view < VIEWS; view++) {
            add_feature(&sums, weights, line_feature(grid, line, grown, new_suit, view), 1);
            add_feature(&sums, weights, line_feature(grid, line, hand, suit, view), -1);
        }
        change[line] = sums;
    }
    for (int cell = 0; cell < CELLS; cell++) {
        if (grid->card[cell] != EMPTY) continue;
        Sums result;
        values[cell] = 0;
        if (lines_closed(grid, cell)) {
            Grid after = *grid;
            values[cell] = (float)place(&after, cell, card, lesson->plan) / UNIT;
            sum_features(&result, weights, &after);
        } else {
            Sums sums = base;
            EACH_LINE(line, cell) EACH(turn, TURNS) EACH(i, WIDE)
                sums.of[turn][i] += change[line].of[turn][i];
            add_feature(&sums, weights, rank_feature(grid, rank, cell), 1);
            add_feature(&sums, weights, spare_feature(grid) + T.in_star[cell], 1);
            add_feature(&sums, weights, FILLED + cell, 1);
            result = sums;
        }
        if (grid->placed < PILE)
            values[cell] += lesson->discount * forward(&heads[grid->placed], &result, &activity);
    }
}

/* Self-play alone seldom finds the star. Steering bars other clears, and an early centre. */
static int off_course(const Grid *grid, int cell) {
    return lines_closed(grid, cell) != (cell == CENTRE ? STAR : 0);
}

static int best_cell(Lesson *lesson, const Grid *grid, const float *values, float noise) {
    int best = EMPTY;
    float highest = 0;
    for (int cell = 0; cell < CELLS; cell++) {
        if (grid->card[cell] != EMPTY) continue;
        float value = values[cell];
        if (noise > 0) value -= noise * log(-log(uniform(lesson)));
        if (grid->placed <= lesson->steer_until && off_course(grid, cell)) value -= 1000;
        if (best == EMPTY || value > highest) best = cell, highest = value;
    }
    return best;
}

/* Play one run, add its gradient, and return its score. It strays from the best cell for its
   first `careless` moves, so that the network also knows the grids of weaker players. */
static int play(Learner *learner, Lesson *lesson, int careless) {
    int pack[2 * RANKS * SUITS], size = sizeof pack / sizeof *pack, score = 0, strayed[PILE];
    float best_value[PILE], noise = 3.0 / UNIT * pow(50, uniform(lesson));
    Grid grids[PILE], grid = {0};
    wipe(&grid);
    for (int i = 0; i < size; i++) {
        pack[i] = i % (RANKS * SUITS);
        grid.unseen[pack[i] / SUITS]++;
    }
    for (int n = 0; n < PILE; n++) {
        int drawn = uniform(lesson) * size, card = pack[drawn];
        pack[drawn] = pack[--size];
        grid.unseen[card / SUITS]--;
        grid.placed++;
        float values[CELLS];
        weigh_cells(&learner->weights, lesson, &grid, card, values);
        int best = best_cell(lesson, &grid, values, 0);
        int cell = n < careless ? best_cell(lesson, &grid, values, noise) : best;
        best_value[n] = values[best];
        strayed[n] = cell != best;
        score += place(&grid, cell, card, STAR);
        grids[n] = grid;
    }
    float error = 0;
    for (int n = PILE - 1; n > 0; n--) {
        Sums sums;
        Activity activity;
        float later = strayed[n] ? 0 : lesson->trace * lesson->discount * error;
        sum_features(&sums, &learner->weights, &grids[n - 1]);
        error = forward(&heads[n], &sums, &activity) - best_value[n] + later;
        backward(&learner->gradient, &heads[n], &unmixes[n], &grids[n - 1], &activity, error);
    }
    return score;
}

static void descend(Learner *learner, float rate) {
    Vector *common = (Vector *)&learner->gradient.common;
    for (int placed = 0; placed < PILE; placed++)
        for (int i = 0; i < VECTORS(Head); i++)
            common[i] += ((Vector *)&learner->gradient.own[placed])[i];
    float *restrict weight = (float *)&learner->weights;
    float *restrict gradient = (float *)&learner->gradient;
    float *restrict momentum = (float *)&learner->momentum;
    float *restrict variance = (float *)&learner->variance;
    for (int i = 0; i < VECTORS(Weights) * LANES; i++) {
        /* The tiny terms keep the averages of unused rows clear of slow subnormal numbers. */
        momentum[i] = 0.9f * momentum[i] + (0.1f * gradient[i] + 1e-20f);
        variance[i] = 0.999f * variance[i] + (0.001f * gradient[i] * gradient[i] + 1e-20f);
        /* The floor spares rare rows the large, noisy steps that plain Adam would give them. */
        weight[i] -= rate * momentum[i] / sqrtf(variance[i] + 1e-3f);
        gradient[i] = 0;
    }
}

/* Returns the mean score of the runs that were played with care. */
double learn(Learner *learner, Lesson *lesson) {
    double scores = 0, runs = 0;
    for (int batch = 0; batch < lesson->batches; batch++) {
        assemble_heads(&learner->weights);
        for (int i = 0; i < lesson->batch; i++) {
            int careless = uniform(lesson) < lesson->wander ? 1 + uniform(lesson) * PILE : 0;
            int score = play(learner, lesson, careless);
            if (!careless) scores += score, runs++;
        }
        descend(learner, lesson->rate);
    }
    return runs ? scores / runs : 0;
}

/* The points that the trainer expects from each empty cell for the last of `n` cards, after the
   others went on `cells`. This is how it is checked against the player. */
void weigh(Learner *learner, const int32_t *cards, const int32_t *cells, int n, float *values) {
    Lesson lesson = {.plan = STAR, .discount = 1};
    Grid grid = {.placed = n};
    wipe(&grid);
    for (int rank = 0; rank < RANKS; rank++) grid.unseen[rank] = 2 * SUITS;
    for (int i = 0; i < n; i++) grid.unseen[cards[i] / SUITS]--;
    for (int i = 0; i < n - 1; i++) place(&grid, cells[i], cards[i], STAR);
    assemble_heads(&learner->weights);
    weigh_cells(&learner->weights, &lesson, &grid, cards[n - 1], values);
    for (int cell = 0; cell < CELLS; cell++) values[cell] *= UNIT;
}
