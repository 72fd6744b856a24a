// The C++ baselines for infection and flu. Usage: infection queue|bits INPUT OTHER-INPUT
#include <cctype>
#include <cstdint>
#include <cstring>
#include <fstream>
#include <memory>

#include "harness.hpp"

using std::vector;

enum Room : uint8_t { EMPTY, HEALTHY, ILL };

struct Input {
  int side;
  int64_t day;
  vector<uint8_t> cells;  // with eight empty rows and a few cells to spare at the end, for the last tiles
};

// The textbook multi-source BFS, as most accepted solutions have it.
int solveWithQueue(const Input &input) {
  const int side = input.side;
  vector<int> illSince(side * side), ill;
  ill.reserve(side * side);
  auto infect = [&](int cell, int day) {
    illSince[cell] = day;
    ill.push_back(cell);
  };
  for (int cell = 0; cell < side * side; cell++)
    if (input.cells[cell] == ILL) infect(cell, 1);
  for (size_t next = 0; next < ill.size() && illSince[ill[next]] < input.day; next++) {
    const int cell = ill[next], row = cell / side, column = cell % side;
    auto expose = [&](int other) {
      if (input.cells[other] == HEALTHY && !illSince[other]) infect(other, illSince[cell] + 1);
    };
    if (row > 0) expose(cell - side);
    if (column > 0) expose(cell - 1);
    if (column + 1 < side) expose(cell + 1);
    if (row + 1 < side) expose(cell + side);
  }
  return ill.size();
}

// solvers/infection/bits, with tiles of 8×8 cells: byte c is column c, and bit r of it is row r.
class Bits {
  static constexpr uint64_t TOP_ROW = 0x0101010101010101, BOTTOM_ROW = TOP_ROW << 7;
  static constexpr int NARROW = 128, RING = 2048;
  struct Front {
    int tile;
    uint64_t cells;
  };

  const int across, stride, size;
  vector<uint64_t> healthy, contagious;
  vector<int> active;
  int people = 0, listed = 0;

  static uint64_t within(uint64_t cells) { return (cells << 1 & ~TOP_ROW) | (cells >> 1 & ~BOTTOM_ROW) | cells << 8 | cells >> 8; }
  static uint64_t above(uint64_t cells) { return (cells & TOP_ROW) << 7; }
  static uint64_t below(uint64_t cells) { return cells >> 7 & TOP_ROW; }

  template <class Visit>
  void around(int tile, uint64_t cells, Visit visit) const {
    visit(tile - 1, cells << 56);
    visit(tile + 1, cells >> 56);
    visit(tile - stride, above(cells));
    visit(tile + stride, below(cells));
  }

  void pack(const Input &input) {
    for (int band = 0; band < across; band++)
      for (int index = 0; index < across; index++) {
        uint64_t well = 0, ill = 0, eight;
        for (int row = 0; row < 8; row++) {
          memcpy(&eight, &input.cells[(8 * band + row) * input.side + 8 * index], 8);
          well |= (eight & TOP_ROW) << row;
          ill |= (eight >> 1 & TOP_ROW) << row;
        }
        const uint64_t inGrid = ~0ull >> 8 * std::max(0, 8 * index + 8 - input.side);
        healthy[(band + 1) * stride + index] = well & inGrid;
        contagious[(band + 1) * stride + index] = ill & inGrid;
        people += __builtin_popcountll((well | ill) & inGrid);
      }
  }

  void listActive() {
    int count = 0;
    for (int tile = 0; tile < size; tile++) active[count] = tile, count += contagious[tile] != 0;
    listed = count;
  }

  void expose(int &count, int tile, uint64_t cells) {
    const uint64_t fresh = healthy[tile] & cells, before = contagious[tile];
    healthy[tile] ^= fresh;
    contagious[tile] = before | fresh;
    active[count] = tile;
    count += (fresh != 0) & (before == 0);
  }

  void flood() {
    for (int count = listed; count > 0;) {
      const int tile = active[--count];
      uint64_t cells = 0, well = healthy[tile];
      for (uint64_t fresh = contagious[tile]; fresh; fresh = within(fresh) & well) cells |= fresh, well &= ~fresh;
      healthy[tile] = well;
      contagious[tile] = 0;
      around(tile, cells, [&](int other, uint64_t reached) { expose(count, other, reached); });
    }
  }

  void sweep(vector<uint64_t> &infected) {
    const uint64_t *from = contagious.data();
    uint64_t *__restrict well = healthy.data(), *__restrict fresh = infected.data(), count = 0;
    for (int tile = stride, end = size - stride; tile < end; tile++) {
      const uint64_t outside = from[tile - 1] >> 56 | from[tile + 1] << 56 | below(from[tile - stride]) | above(from[tile + stride]);
      fresh[tile] = well[tile] & (within(from[tile]) | outside);
      well[tile] ^= fresh[tile];
      count += fresh[tile] != 0;
    }
    contagious.swap(infected);
    listed = count;
  }

  void takeActive(Front *fronts) {
    for (int index = 0; index < listed; index++) {
      fronts[index] = {active[index], contagious[active[index]]};
      contagious[active[index]] = 0;
    }
  }

  void spreadFromList(Front *tonight) {
    takeActive(tonight);
    int count = 0;
    for (const Front *front = tonight, *end = tonight + listed; front < end; front++) {
      expose(count, front->tile, within(front->cells));
      around(front->tile, front->cells, [&](int other, uint64_t reached) { expose(count, other, reached); });
    }
    listed = count;
  }

  int64_t creep(int64_t nights) {
    Front ring[RING];
    takeActive(ring);
    unsigned head = 0, tail = listed;
    auto pass = [&](int tile, uint64_t cells) {
      if (!cells || !(cells &= healthy[tile])) return;
      healthy[tile] ^= cells;
      ring[tail++ % RING] = {tile, cells};
    };
    for (; nights > 0 && head != tail && tail - head <= 2 * NARROW; nights--)
      for (const unsigned dawn = tail; head != dawn; head++) {
        const Front front = ring[head % RING];
        pass(front.tile, within(front.cells));
        around(front.tile, front.cells, pass);
      }
    for (listed = 0; head != tail; head++) {
      const Front front = ring[head % RING];
      if (!contagious[front.tile]) active[listed++] = front.tile;
      contagious[front.tile] |= front.cells;
    }
    return nights;
  }

  void spread(int64_t nights) {
    std::unique_ptr<Front[]> tonight(new Front[size]);
    auto isEverywhere = [&] { return listed > NARROW && listed > size / 6; };
    while (nights > 0 && listed > 0) {
      if (listed <= NARROW) nights = creep(nights);
      else if (isEverywhere()) {
        for (vector<uint64_t> infected(size); nights > 0 && isEverywhere(); nights--) sweep(infected);
        listActive();
      } else spreadFromList(tonight.get()), nights--;
    }
  }

 public:
  explicit Bits(int side)
      : across((side + 7) / 8), stride(across + 1), size((across + 2) * stride), healthy(size), contagious(size), active(size) {}

  int solve(const Input &input) {
    pack(input);
    listActive();
    if (input.day > people) flood();
    else spread(input.day - 1);
    int ill = people;
    for (uint64_t cells : healthy) ill -= __builtin_popcountll(cells);
    return ill;
  }
};

int solveWithBits(const Input &input) { return Bits(input.side).solve(input); }

std::string print(const int &ill) { return std::to_string(ill); }

Input readInput(const char *path) {
  std::ifstream file(path);
  Input input;
  file >> input.side;
  input.cells.resize((input.side + 8) * input.side + 8);
  int cell = 0;
  for (std::string word; file >> word;) {
    if (isdigit(word[0])) input.day = std::stoll(word);
    else for (char room : word) input.cells[cell++] = room == '@' ? ILL : room == '.' ? HEALTHY : EMPTY;
  }
  return input;
}

int main(int, char **argv) {
  timeCalls<Input, int>(argv[2], argv[3], readInput, strcmp(argv[1], "bits") ? solveWithQueue : solveWithBits, print);
}
