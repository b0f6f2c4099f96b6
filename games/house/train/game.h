/* A run in progress and its features. Every table comes from hands.py and features.py. */

#include <stdint.h>
#include <string.h>

enum { CELLS = 25, LINES = 12, RANKS = 13, SUITS = 4, PILE = 50, VIEWS = 2, STAR = 4, TURNS = 8 };
enum { EMPTY = -1, NO_SUIT = -1, MIXED = SUITS, MAX_FEATURES = LINES * VIEWS + RANKS + CELLS + 2 };

enum { PADDED = 16 }; /* ranks, rounded up to one vector */

typedef struct {
    const int32_t (*grown)[RANKS], (*points)[RANKS][2], (*first)[2][VIEWS], (*outs)[VIEWS][RANKS];
    const int32_t (*line_cells)[5], (*through)[LINES], *star_lines, *in_star, (*turned)[TURNS];
} Tables;

typedef struct {
    int16_t unseen[PADDED], hand[LINES];
    int8_t card[CELLS], size[LINES], suit[LINES], in_star_line[RANKS][STAR];
    int placed, star_filled;
} Grid;

static Tables T;
static int16_t outs[HANDS][VIEWS][PADDED];
static int lines_of[CELLS][STAR + 1]; /* each ends with -1 */

void set_tables(const Tables *tables) {
    T = *tables;
    for (int hand = 0; hand < HANDS; hand++)
        for (int view = 0; view < VIEWS; view++)
            for (int rank = 0; rank < RANKS; rank++)
                outs[hand][view][rank] = T.outs[hand][view][rank];
    for (int cell = 0; cell < CELLS; cell++) {
        int n = 0;
        for (int line = 0; line < LINES; line++)
            if (T.through[cell][line]) lines_of[cell][n++] = line;
        lines_of[cell][n] = -1;
    }
}

#define EACH_LINE(line, cell) for (int *at = lines_of[cell], line; (line = *at) >= 0; at++)

static void wipe(Grid *grid) {
    memset(grid->card, EMPTY, sizeof grid->card);
    memset(grid->suit, NO_SUIT, sizeof grid->suit);
    memset(grid->hand, 0, sizeof grid->hand);
    memset(grid->size, 0, sizeof grid->size);
    memset(grid->in_star_line, 0, sizeof grid->in_star_line);
    grid->star_filled = 0;
}

static int suit_with(const Grid *grid, int line, int card) {
    int suit = card % SUITS;
    return grid->suit[line] == NO_SUIT || grid->suit[line] == suit ? suit : MIXED;
}

static void put(Grid *grid, int cell, int card) {
    grid->card[cell] = card;
    grid->star_filled += T.in_star[cell];
    EACH_LINE(line, cell) {
        grid->hand[line] = T.grown[grid->hand[line]][card / SUITS];
        grid->suit[line] = suit_with(grid, line, card);
        grid->size[line]++;
    }
    for (int i = 0; i < STAR; i++)
        grid->in_star_line[card / SUITS][i] += T.through[cell][T.star_lines[i]];
}

static int lines_closed(const Grid *grid, int cell) {
    int closed = 0;
    EACH_LINE(line, cell) closed += grid->size[line] == 4;
    return closed;
}

/* Place a card and return its points, counting only the best `plan` lines. */
static int place(Grid *grid, int cell, int card, int plan) {
    if (!lines_closed(grid, cell)) {
        put(grid, cell, card);
        return 0;
    }
    int8_t kept[CELLS];
    memcpy(kept, grid->card, CELLS);
    int worth[STAR], figures = 0;
    EACH_LINE(line, cell) {
        if (grid->size[line] < 4) continue;
        int points = T.points[grid->hand[line]][card / SUITS][suit_with(grid, line, card) != MIXED];
        if (points) {
            int i = figures++;
            for (; i > 0 && worth[i - 1] < points; i--) worth[i] = worth[i - 1];
            worth[i] = points;
        }
        for (int i = 0; i < 5; i++) kept[T.line_cells[line][i]] = EMPTY;
    }
    wipe(grid);
    for (int other = 0; other < CELLS; other++)
        if (kept[other] != EMPTY) put(grid, other, kept[other]);
    int counted = figures < plan ? figures : plan, sum = 0;
    for (int i = 0; i < counted; i++) sum += worth[i];
    return sum * counted;
}

static int line_feature(const Grid *grid, int line, int hand, int suit, int view) {
    int feature = line * CLASSES + T.first[hand][suit != MIXED][view];
    int16_t sum = 0;
#pragma GCC unroll 1 /* or it is unrolled before it can be vectorised */
    for (int rank = 0; rank < PADDED; rank++) sum += outs[hand][view][rank] * grid->unseen[rank];
    return feature + sum;
}

/* The feature of a rank, with one more of it on `cell` unless that is EMPTY. */
static int rank_feature(const Grid *grid, int rank, int cell) {
    int feature = grid->unseen[rank];
    for (int i = STAR - 1; i >= 0; i--) {
        int count = grid->in_star_line[rank][i];
        if (cell != EMPTY) count += T.through[cell][T.star_lines[i]];
        feature = feature * BASE + (count < BASE ? count : BASE - 1);
    }
    return RANK + feature;
}

static int spare_feature(const Grid *grid) {
    return SPARE + PILE - grid->placed + grid->star_filled;
}

static int list_features(const Grid *grid, int *features) {
    int n = 0;
    for (int line = 0; line < LINES; line++)
        for (int view = 0; view < VIEWS; view++)
            features[n++] = line_feature(grid, line, grid->hand[line], grid->suit[line], view);
    for (int rank = 0; rank < RANKS; rank++) features[n++] = rank_feature(grid, rank, EMPTY);
    for (int cell = 0; cell < CELLS; cell++)
        if (grid->card[cell] != EMPTY) features[n++] = FILLED + cell;
    features[n++] = PLACED + grid->placed;
    features[n++] = spare_feature(grid);
    return n;
}
