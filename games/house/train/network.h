/* The network of network.py, with its gradient. Values here are in units of UNIT points. */

#include <math.h>

enum { LANES = 16, WIDE = WIDTH / LANES, DEEP = HIDDEN / LANES };

typedef float Vector __attribute__((vector_size(4 * LANES)));
typedef int32_t Mask __attribute__((vector_size(4 * LANES)));

/* The layers after the first, for one number of cards placed. Only bias[0] is used. */
typedef struct { Vector mix[WIDTH][DEEP], shift[DEEP], out[DEEP], skip[WIDE], bias; } Head;

/* A head is `common` plus its own part, so that what one move learns helps the others. */
typedef struct { Vector rows[COUNT][WIDE]; Head common, own[PILE]; } Weights;

/* The first layer, for each of the grid's eight symmetries. */
typedef struct { Vector of[TURNS][WIDE]; } Sums;

#define EACH(i, n) _Pragma("GCC unroll 8") for (int i = 0; i < (n); i++)
#define VECTORS(type) (int)(sizeof(type) / sizeof(Vector))
#define INLINE static inline __attribute__((always_inline))

INLINE Vector where_positive(Vector test, Vector value) {
    return (Vector)((test > 0) & (Mask)value);
}

INLINE float total(Vector vector) {
    float sum = 0;
    for (int i = 0; i < LANES; i++) sum += vector[i];
    return sum;
}

INLINE void add_feature(Sums *sums, const Weights *weights, int feature, float sign) {
    EACH(turn, TURNS) EACH(i, WIDE)
        sums->of[turn][i] += sign * weights->rows[T.turned[feature][turn]][i];
}

static void sum_features(Sums *result, const Weights *weights, const Grid *grid) {
    int features[MAX_FEATURES], n = list_features(grid, features);
    Sums sums = {0};
    for (int i = 0; i < n; i++) add_feature(&sums, weights, features[i], 1);
    *result = sums;
}

typedef struct { Sums first; Vector second[TURNS][DEEP]; } Activity;

static float forward(const Head *head, const Sums *sums, Activity *activity) {
    Vector value = {0}, second[TURNS][DEEP];
    EACH(turn, TURNS) {
        EACH(i, WIDE) {
            Vector active = where_positive(sums->of[turn][i], sums->of[turn][i]);
            activity->first.of[turn][i] = active;
            value += active * head->skip[i];
        }
        EACH(j, DEEP) second[turn][j] = head->shift[j];
    }
    const float (*first)[WIDTH] = (const void *)&activity->first;
    for (int i = 0; i < WIDTH; i++)
        EACH(turn, TURNS) EACH(j, DEEP) second[turn][j] += first[turn][i] * head->mix[i][j];
    EACH(turn, TURNS) EACH(j, DEEP) {
        activity->second[turn][j] = where_positive(second[turn][j], second[turn][j]);
        value += activity->second[turn][j] * head->out[j];
    }
    return total(value) / TURNS + head->bias[0];
}

/* A head's `mix`, transposed for the way back. */
typedef struct { Vector mix[HIDDEN][WIDE]; } Unmix;

static void backward(Weights *gradient, const Head *head, const Unmix *unmix, const Grid *grid,
                     const Activity *activity, float error) {
    Head *own = &gradient->own[grid->placed];
    own->bias[0] += error;
    error /= TURNS;
    Vector second[TURNS][DEEP];
    Sums first;
    EACH(turn, TURNS) {
        EACH(j, DEEP) {
            second[turn][j] = where_positive(activity->second[turn][j], error * head->out[j]);
            own->out[j] += error * activity->second[turn][j];
            own->shift[j] += second[turn][j];
        }
        EACH(i, WIDE) {
            first.of[turn][i] = error * head->skip[i];
            own->skip[i] += error * activity->first.of[turn][i];
        }
    }
    const float (*active)[WIDTH] = (const void *)&activity->first;
    for (int i = 0; i < WIDTH; i++) EACH(j, DEEP) {
        Vector sum = own->mix[i][j];
        EACH(turn, TURNS) sum += active[turn][i] * second[turn][j];
        own->mix[i][j] = sum;
    }
    const float (*blame)[HIDDEN] = (const void *)second;
    for (int j = 0; j < HIDDEN; j++)
        EACH(turn, TURNS) EACH(i, WIDE) first.of[turn][i] += blame[turn][j] * unmix->mix[j][i];
    EACH(turn, TURNS) EACH(i, WIDE)
        first.of[turn][i] = where_positive(activity->first.of[turn][i], first.of[turn][i]);

    int features[MAX_FEATURES], n = list_features(grid, features);
    for (int f = 0; f < n; f++) {
        const int32_t *turned = T.turned[features[f]];
        EACH(turn, TURNS) EACH(i, WIDE) gradient->rows[turned[turn]][i] += first.of[turn][i];
    }
}
