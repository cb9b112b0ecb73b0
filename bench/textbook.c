/* The textbook recursion in plain C, to show how the Cython search compares.
 * Compile it with -DROWS=... -DCOLS=..., as the classroom programs fix their size too.
 */
#include <string.h>

static const int MOVES[8][2] = {{2, -1}, {2, 1}, {1, -2}, {1, 2}, {-2, -1}, {-2, 1}, {-1, -2}, {-1, 2}};

static int grid[ROWS][COLS];
static long long placements;

static int visit(int row, int col, int step) {
    placements++;
    grid[row][col] = step;
    if (step == ROWS * COLS) return 1;
    for (int move = 0; move < 8; move++) {
        int r = row + MOVES[move][0], c = col + MOVES[move][1];
        if (r >= 0 && r < ROWS && c >= 0 && c < COLS && !grid[r][c] && visit(r, c, step + 1)) return 1;
    }
    grid[row][col] = 0;
    return 0;
}

/* Writes the first tour's grid to `result`, or zeros if there is none, and returns the placements. */
long long search(int row, int col, int *result) {
    memset(grid, 0, sizeof grid);
    placements = 0;
    visit(row, col, 1);
    memcpy(result, grid, sizeof grid);
    return placements;
}
