// The C++ baselines for life. Usage: life queue|bits INPUT
#include <cstdint>
#include <cstring>
#include <fstream>
#include <memory>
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
  static constexpr int TILE = 16, FAR = 0x3fff, MAX_STEPS = 32;

  const Input &input;
  const int rows, columns, words, stride, size, tilesDown, tilesAcross;
  Plane colours, flipping, inGrid;
  vector<Plane> history;
  // Rows 16k, and columns 16k. Point p of line k is at k * length + p.
  vector<int16_t> onRows, onColumns;
  vector<uint16_t> busyRows;

  int wordAt(int row, int column) const { return (row + 1) * stride + 1 + (column >> 6); }
  int bit(const Plane &plane, const Query &at) const { return plane[wordAt(at.row, at.column)] >> (at.column & 63) & 1; }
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

  static uint64_t fromLeft(const uint64_t *at) { return at[0] << 1 | at[-1] >> 63; }
  static uint64_t fromRight(const uint64_t *at) { return at[0] >> 1 | at[1] << 63; }

  bool findFlipping() {
    uint64_t found = 0, *__restrict out = flipping.data();
    for (int word = stride, end = size - stride; word < end; word++) {
      const uint64_t *at = &colours[word], *in = &inGrid[word];
      const uint64_t sideways = (~(*at ^ fromLeft(at)) & fromLeft(in)) | (~(*at ^ fromRight(at)) & fromRight(in));
      found |= out[word] = *in & (sideways | (~(*at ^ at[-stride]) & in[-stride]) | (~(*at ^ at[stride]) & in[stride]));
    }
    return found;
  }

  void step() {
    history.push_back(colours);
    Plane next(size);
    uint64_t *__restrict out = next.data(), *__restrict colour = colours.data();
    for (int word = stride, end = size - stride; word < end; word++) {
      const uint64_t *at = &flipping[word];
      out[word] = inGrid[word] & (*at | fromLeft(at) | fromRight(at) | at[-stride] | at[stride]);
      colour[word] ^= *at;
    }
    flipping.swap(next);
  }

  double countWaiting() const {
    const size_t every = (input.queries.size() + 1023) / 1024;
    double waiting = 0.5;
    for (size_t query = 0; query < input.queries.size(); query += every) waiting += !bit(flipping, input.queries[query]);
    return waiting * every;
  }

  // Returns about how many queries still wait.
  double stepWhileItPays() {
    double waiting = countWaiting(), settled = min(waiting, input.queries.size() - waiting);
    while (history.size() < MAX_STEPS && waiting < settled * (16 + waiting * 4 / size)) {
      step();
      settled = waiting - countWaiting();
      waiting -= settled;
    }
    return waiting;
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
    for (; busy; busy &= busy - 1) {
      const int other = __builtin_ctz(busy), gap = std::abs(other - y);
      const uint32_t bits = tileRow(row - y + other, column);
      toRight |= bits >> x << gap;
      toLeft |= bits << (31 - x) >> gap;
    }
    return min(bySides, min(__builtin_ctz(toRight), __builtin_clz(toLeft)));
  }

 public:
  explicit Bits(const Input &input)
      : input(input), rows(input.rows), columns(input.columns), words((columns + 63) / 64), stride(words + 1),
        size((rows + 2) * stride + 1), tilesDown((rows + TILE - 1) / TILE), tilesAcross((columns + TILE - 1) / TILE),
        colours(size), flipping(size), inGrid(size) {}

  Answer solve() {
    pack();
    const Query *queries = input.queries.data();
    const int count = input.queries.size();
    Answer answer(count);
    uint8_t *__restrict out = answer.data();
    if (!findFlipping()) {
      for (int index = 0; index < count; index++) out[index] = bit(colours, queries[index]);
      return answer;
    }

    const bool mostWait = stepWhileItPays() > count / 2;
    const int64_t now = history.size();
    auto byLattice = [&](const Query &query) {
      const int64_t flips = query.steps - now - distance(query.row, query.column);
      return bit(colours, query) ^ ((flips > 0) & flips);
    };
    if (now == 0 && mostWait) {
      buildLattice();
      for (int index = 0; index < count; index++) out[index] = byLattice(queries[index]);
      return answer;
    }

    std::unique_ptr<int[]> waiting(new int[count]);
    int listed = 0;
    for (int index = 0; index < count; index++) {
      const Query &query = queries[index];
      if (query.steps < now) {
        out[index] = bit(history[query.steps], query);
        continue;
      }
      out[index] = bit(colours, query) ^ ((query.steps - now) & 1);
      waiting[listed] = index;
      listed += !bit(flipping, query);
    }
    if (listed) buildLattice();
    for (int index = 0; index < listed; index++) out[waiting[index]] = byLattice(queries[waiting[index]]);
    return answer;
  }
};

Answer solveWithBits(const Input &input) { return Bits(input).solve(); }

std::string print(const Answer &answer) {
  std::string text;
  for (uint8_t colour : answer) text += colour ? "1 " : "0 ";
  return text;
}

int main(int, char **argv) {
  std::ifstream file(argv[2]);
  Input input;
  size_t count;
  file >> input.rows >> input.columns >> count;
  input.cells.resize(input.rows * input.columns + 64);
  std::string line;
  for (int row = 0; row < input.rows && file >> line; row++)
    for (int column = 0; column < input.columns; column++) input.cells[row * input.columns + column] = line[column] - '0';
  input.queries.resize(count);
  for (Query &query : input.queries) file >> query.row >> query.column >> query.steps, query.row--, query.column--;
  timeCalls<Input, Answer>(input, strcmp(argv[1], "bits") ? solveWithQueue : solveWithBits, print);
}
