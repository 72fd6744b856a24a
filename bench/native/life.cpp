// The C++ baselines for life. Usage: life queue|bits INPUT OTHER-INPUT
#include <algorithm>
#include <cstdint>
#include <cstring>
#include <fstream>
#include <queue>

#include "harness.hpp"

using std::min;
using std::vector;
using Answer = vector<uint8_t>;

struct Query {
  int row, column;
  int64_t steps;
};

struct Input {
  int rows, columns;
  vector<uint8_t> cells;  // with 64 spare at the end, for the last word
  vector<Query> queries;
};

// The textbook multi-source BFS, as most accepted solutions have it.
Answer solveWithQueue(const Input &input) {
  const int rows = input.rows, columns = input.columns;
  vector<int> distance(rows * columns, -1);
  std::queue<std::pair<int, int>> frontier;
  auto forNeighbours = [&](int row, int column, auto visit) {
    if (row > 0) visit(row - 1, column);
    if (column > 0) visit(row, column - 1);
    if (column + 1 < columns) visit(row, column + 1);
    if (row + 1 < rows) visit(row + 1, column);
  };
  auto reach = [&](int row, int column, int steps) {
    if (distance[row * columns + column] >= 0) return;
    distance[row * columns + column] = steps;
    frontier.emplace(row, column);
  };

  for (int row = 0; row < rows; row++)
    for (int column = 0; column < columns; column++) {
      bool flips = false;
      forNeighbours(row, column, [&](int r, int c) {
        flips = flips || input.cells[r * columns + c] == input.cells[row * columns + column];
      });
      if (flips) reach(row, column, 0);
    }
  for (; !frontier.empty(); frontier.pop()) {
    const auto [row, column] = frontier.front();
    const int next = distance[row * columns + column] + 1;
    forNeighbours(row, column, [&](int r, int c) { reach(r, c, next); });
  }

  Answer answer;
  for (const auto &[row, column, steps] : input.queries) {
    const int cell = row * columns + column, still = distance[cell];
    answer.push_back(input.cells[cell] ^ (still >= 0 && steps > still && (steps - still) % 2));
  }
  return answer;
}

// solvers/life/bits, with 64 cells a word, and loops that the compiler can vectorise.
class Bits {
  using Plane = vector<uint64_t>;
  static constexpr int TILE = 16, FAR = 0x3fff, LONGEST_JUMP = 16, SQUARE = 96, NEAR = 8, SAMPLE = 256, EARLY = 128;

  const Input &input;
  const int rows, columns, words, stride, size, tilesDown, tilesAcross;
  Plane colours, flipping, inGrid;
  // Rows 16k, and columns 16k. Point p of line k is at k * length + p.
  vector<int16_t> onRows, onColumns;
  vector<uint16_t> busyRows;

  int wordAt(int row, int column) const { return (row + 1) * stride + 1 + (column >> 6); }
  int bit(const uint64_t *bits, const Query &at) const { return bits[wordAt(at.row, at.column)] >> (at.column & 63) & 1; }
  uint32_t tileRow(int row, int column) const { return uint16_t(flipping[wordAt(row, column)] >> (column & 48)); }

  void pack() {
    for (int row = 0; row < rows; row++)
      for (int column = 0; column < columns; column += 64) {
        uint64_t word = 0, eight;
        for (int byte = 0; byte < 8; byte++) {
          memcpy(&eight, &input.cells[row * columns + column + 8 * byte], 8);
          word |= (eight * 0x0102040810204080 >> 56) << 8 * byte;
        }
        colours[wordAt(row, column)] = word;
        inGrid[wordAt(row, column)] = ~0ull >> std::max(0, column + 64 - columns);
      }
  }

  static uint64_t fromLeft(const uint64_t *at, int by = 1) { return at[0] << by | at[-1] >> (64 - by); }
  static uint64_t fromRight(const uint64_t *at, int by = 1) { return at[0] >> by | at[1] << (64 - by); }

  bool findFlipping() {
    uint64_t found = 0, *__restrict out = flipping.data();
    for (int word = stride, end = size - stride; word < end; word++) {
      const uint64_t *at = &colours[word], *in = &inGrid[word];
      const uint64_t sideways = (~(*at ^ fromLeft(at)) & fromLeft(in)) | (~(*at ^ fromRight(at)) & fromRight(in));
      found |= out[word] = *in & (sideways | (~(*at ^ at[-stride]) & in[-stride]) | (~(*at ^ at[stride]) & in[stride]));
    }
    return found;
  }

  bool isQuiet(int endRow, int endColumn) const {
    for (int row = std::max(0, endRow - SQUARE); row < endRow; row++)
      for (int column = std::max(0, endColumn - SQUARE); column < endColumn; column += 32)
        if (uint32_t(flipping[wordAt(row, column)] >> (column & 32))) return false;
    return true;
  }

  bool isDense() const {
    const int width = (columns + 31) / 32 * 32;
    for (int top = 0; top < rows; top += SQUARE)
      for (int left = 0; left < width; left += SQUARE)
        if (isQuiet(min(top + SQUARE, rows), min(left + SQUARE, width))) return false;
    return true;
  }

  // The planes are kept from call to call, as in TypeScript.
  uint64_t *plane(int index) const {
    static Plane stack;
    stack.resize(27 * size);
    return &stack[index * size];
  }

  // Repeats a row's end cells through its spare bits and words, so that a move past an edge stops at the edge.
  void extendRow(uint64_t *first) const {
    const int spare = -columns & 63;
    first[-1] = -(first[0] & 1);
    first[words - 1] = int64_t(first[words - 1] << spare) >> spare;
    first[words] = -(first[words - 1] >> 63);
  }

  template <class Visit> void forWords(int row, int jump, Visit visit) const {
    const int up = min(jump, row) * stride, down = min(jump, rows - 1 - row) * stride;
#pragma GCC ivdep
    for (int word = wordAt(row, 0), end = word + words; word < end; word++) visit(word, up, down);
  }

  // fullFrom gets the first plane in which each row holds every cell.
  vector<int> dilateUntilFull(vector<int> &fullFrom, int reach) const {
    std::copy(flipping.begin(), flipping.end(), plane(0));
    fullFrom.assign(rows, FAR);
    vector<int> radii{0};
    for (int index = 1, fullRows = 0;; index++) {
      const int jump = std::max(1, min(radii.back(), LONGEST_JUMP));
      uint64_t *from = plane(index - 1), *to = plane(index);
      radii.push_back(radii.back() + jump);
      for (int row = 0; row < rows; row++) extendRow(from + wordAt(row, 0));
      for (int row = 0; row < rows; row++) {
        if (fullFrom[row] < index) continue;
        uint64_t missing = 0;
        forWords(row, jump, [&](int word, int up, int down) {
          const uint64_t *at = from + word;
          to[word] = *at | fromLeft(at, jump) | fromRight(at, jump) | at[-up] | at[down];
          missing |= ~to[word] & inGrid[word];
        });
        if (!missing) fullFrom[row] = index, fullRows++;
      }
      if (fullRows == rows) return radii;
      for (int row = 0; row < rows; row++)
        if (fullFrom[row] < index) std::fill_n(to + wordAt(row, 0), words, ~0ull);
      if (radii.back() >= reach) return radii;
    }
  }

  void halveBands(uint64_t *low, uint64_t *nextLow, const uint64_t *withinHalf, int half) const {
    uint64_t *high = low + size, *nextHigh = nextLow + size;
    for (int row = 0; row < rows; row++) extendRow(low + wordAt(row, 0)), extendRow(high + wordAt(row, 0));
    for (int row = 0; row < rows; row++)
      forWords(row, half, [&](int word, int up, int down) {
        auto changes = [&](const uint64_t *at) {
          return (*at ^ fromLeft(at, half)) | (*at ^ fromRight(at, half)) | (*at ^ at[-up]) | (*at ^ at[down]);
        };
        const uint64_t odd = low[word] ^ high[word];
        nextLow[word] = odd ^ ~((odd & changes(low + word)) | (~odd & changes(high + word)) | withinHalf[word]);
        nextHigh[word] = odd;
      });
  }

  // By region, the bands reach only the cells near flipping ones, and the lattice answers for the rest.
  template <bool isByRegion> void answerByBands(uint8_t *__restrict out) const {
    vector<int> fullFrom;
    const vector<int> radii = dilateUntilFull(fullFrom, isByRegion ? NEAR : FAR);
    const int full = radii.size() - 1, radius = radii.back(), widest = radius - radii[full - 1], length = size;
    const int firstLimit = std::find(radii.begin(), radii.end(), widest) - radii.begin();
    uint64_t *const limits = plane(firstLimit), *code = limits, *free = plane(full + 2);
    const Plane near(plane(full), plane(full) + (isByRegion ? size : 0));
    std::fill(plane(full), std::max(plane(full), code + 2 * size), ~0ull);
    for (int index = firstLimit + 2; index < full; index++) {
      uint64_t *toggled = code + (index - firstLimit) % 2 * size;
      const uint64_t *limit = plane(index);
      for (int row = 0; row < rows; row++)
        if (fullFrom[row] > index) forWords(row, 0, [&](int word, int, int) { toggled[word] ^= ~limit[word]; });
    }
    vector<const uint64_t *> codes;
    for (int half = widest / 2, within = firstLimit - 1; half; half /= 2, within--, free += 2 * size) {
      halveBands(code, free, plane(within), half);
      codes.push_back(code = free);
    }
    uint64_t *__restrict late = free;
    for (int word = 0; word < length; word++)
      late[word] = colours[word] ^ ~((code[word] ^ code[word + length]) | flipping[word]);

    for (const Query &query : input.queries) {
      int colour = bit(late, query) ^ (query.steps & 1);
      if (isByRegion && !bit(near.data(), query)) colour = colourByLattice(query);
      else if (query.steps < radius && !bit(flipping.data(), query)) {
        int band = full - firstLimit;
        while (band > 0 && bit(limits + (band - 1) * size, query)) band--;
        for (const uint64_t *low : codes) band = 2 * band + (bit(low, query) ^ bit(low + size, query));
        if (query.steps <= band) colour = bit(colours.data(), query);
      }
      *out++ = colour;
    }
  }

  static void lower(int16_t &point, int distance) { point = min<int>(point, distance); }

  void seedSides(int top, int left) {
    int16_t *above = &onRows[top * tilesAcross + left], *below = above + tilesAcross * TILE;
    int16_t *before = &onColumns[left * tilesDown + top], *after = before + tilesDown * TILE;
    uint32_t seen = 0, busy = 0;
    const int height = min(TILE, rows - top);
    for (int y = 0; y < height; y++) {
      const uint32_t bits = tileRow(top + y, left);
      if (!bits) continue;
      lower(before[y], __builtin_ctz(bits));
      lower(after[y], TILE - 31 + __builtin_clz(bits));
      for (uint32_t rest = bits & ~seen; rest; rest &= rest - 1) lower(above[__builtin_ctz(rest)], y);
      seen |= bits;
      busy |= 1 << y;
    }
    for (int y = height - 1; seen; y--) {
      const uint32_t bits = tileRow(top + y, left);
      for (uint32_t rest = bits & seen; rest; rest &= rest - 1) lower(below[__builtin_ctz(rest)], TILE - y);
      seen &= ~bits;
    }
    busyRows[top / TILE * tilesAcross + left / TILE] = busy;
  }

  static void sweep(vector<int16_t> &lines, int length) {
    const int total = lines.size();
    for (int point = length; point < total; point++) lower(lines[point], lines[point - length] + TILE);
    for (int start = total - 2 * length; start >= 0; start -= length)
      for (int point = start; point < start + length; point++) lower(lines[point], lines[point + length] + TILE);
    for (int start = 0; start < total; start += length) {
      int16_t *line = &lines[start];
      for (int point = 0, run = FAR; point < length; point++) line[point] = run = min<int>(line[point], run + 1);
      for (int point = length, run = FAR; point--;) line[point] = run = min<int>(line[point], run + 1);
    }
  }

  void buildLattice() {
    onRows.assign((tilesDown + 1) * tilesAcross * TILE, FAR);
    onColumns.assign((tilesAcross + 1) * tilesDown * TILE, FAR);
    busyRows.assign(tilesDown * tilesAcross, 0);
    for (int top = 0; top < rows; top += TILE)
      for (int left = 0; left < columns; left += 64) {
        uint64_t any = 0;
        for (int row = top, end = min(rows, top + TILE); row < end; row++) any |= flipping[wordAt(row, left)];
        for (int tile = left; any; tile += TILE, any >>= TILE)
          if (uint16_t(any)) seedSides(top, tile);
      }
    sweep(onRows, tilesAcross * TILE);
    sweep(onColumns, tilesDown * TILE);
  }

  int distance(int row, int column) const {
    const int y = row % TILE, x = column % TILE;
    const int16_t *above = &onRows[(row - y) * tilesAcross + column], *before = &onColumns[(column - x) * tilesDown + row];
    const int bySides = min(min(above[0] + y, above[tilesAcross * TILE] + TILE - y),
                            min(before[0] + x, before[tilesDown * TILE] + TILE - x));
    uint32_t busy = busyRows[row / TILE * tilesAcross + column / TILE], toRight = 1u << 31, toLeft = 1;
    if (!busy) return bySides;
    const int reach = min(bySides, TILE);
    for (busy &= ~(~0u << (y + reach)) & (~1ull << y) >> reach; busy; busy &= busy - 1) {
      const int other = __builtin_ctz(busy), gap = std::abs(other - y);
      const uint32_t bits = tileRow(row - y + other, column);
      toRight |= bits >> x << gap;
      toLeft |= bits << (31 - x) >> gap;
    }
    return min(bySides, min(__builtin_ctz(toRight), __builtin_clz(toLeft)));
  }

  int colourByLattice(const Query &query) const {
    const int64_t flips = query.steps - (bit(flipping.data(), query) ? 0 : distance(query.row, query.column));
    return bit(colours.data(), query) ^ ((flips > 0) & flips);
  }

  bool hasManyEarly() const {
    const auto first = input.queries.begin(), last = first + min<int>(SAMPLE, input.queries.size());
    return 4 * std::count_if(first, last, [](const Query &query) { return query.steps < EARLY; }) > last - first;
  }

  bool needsManySearches() const {
    const int sample = min<int>(SAMPLE, input.queries.size());
    int searches = 0;
    for (int index = 0; index < sample; index++) {
      const Query &query = input.queries[index];
      searches += busyRows[query.row / TILE * tilesAcross + query.column / TILE] && !bit(flipping.data(), query);
    }
    return searches > sample / 4;
  }

 public:
  explicit Bits(const Input &input)
      : input(input), rows(input.rows), columns(input.columns), words((columns + 63) / 64), stride(words + 2),
        size((rows + 2) * stride + 1), tilesDown((rows + TILE - 1) / TILE), tilesAcross((columns + TILE - 1) / TILE),
        colours(size), flipping(size), inGrid(size) {}

  Answer solve() {
    pack();
    const Query *queries = input.queries.data();
    const int count = input.queries.size();
    Answer answer(count);
    uint8_t *__restrict out = answer.data();
    if (!findFlipping()) {
      for (int index = 0; index < count; index++) out[index] = bit(colours.data(), queries[index]);
      return answer;
    }

    if (isDense() && !hasManyEarly()) {
      answerByBands<false>(out);
      return answer;
    }
    buildLattice();
    if (needsManySearches()) answerByBands<true>(out);
    else for (int index = 0; index < count; index++) out[index] = colourByLattice(queries[index]);
    return answer;
  }
};

Answer solveWithBits(const Input &input) { return Bits(input).solve(); }

std::string print(const Answer &answer) {
  std::string text;
  for (uint8_t colour : answer) text += colour ? "1 " : "0 ";
  return text;
}

Input readInput(const char *path) {
  std::ifstream file(path);
  Input input;
  size_t count;
  file >> input.rows >> input.columns >> count;
  input.cells.resize(input.rows * input.columns + 64);
  std::string line;
  for (int row = 0; row < input.rows && file >> line; row++)
    for (int column = 0; column < input.columns; column++) input.cells[row * input.columns + column] = line[column] - '0';
  input.queries.resize(count);
  for (Query &query : input.queries) file >> query.row >> query.column >> query.steps, query.row--, query.column--;
  return input;
}

int main(int, char **argv) {
  timeCalls<Input, Answer>(argv[2], argv[3], readInput, strcmp(argv[1], "bits") ? solveWithQueue : solveWithBits, print);
}
