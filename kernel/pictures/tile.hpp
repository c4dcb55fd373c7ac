// One cell's pixels, and the network that says what they show. tuning/pictures fits it.
#pragma once

#include <string>
#include <unordered_map>
#include <utility>

#include "pictures/image.hpp"

namespace mineproof::pictures {

// The digits 0 to 9, then open, covered, flag, question mark and mine.
constexpr int kFaces = 15;

struct Sight {
  std::array<float, kFaces> faces;  // Logarithms of chances.
  float tile;                       // Log odds that this is one whole cell of a board.
  float hidden;                     // Log odds that a pointer lies on it.
  bool flat;                        // Whether it is of one colour.
};

// A glance tells whether this is a cell. Its face may take a close look.
enum class Look { kGlance, kClose };

// Reads cells, and remembers each, since a clean picture has few different ones.
class TileReader {
 public:
  explicit TileReader(const Image& image) : image_(image) {}

  Sight read(const Lattice& lattice, int row, int col, Look look = Look::kClose);

 private:
  const Image& image_;
  std::unordered_map<std::string, std::pair<Sight, Look>> known_;
};

// Thumbnails of all of a board's cells, by which they are compared.
class Likeness {
 public:
  Likeness(const Image& image, const Mesh& mesh);

  // From `cell` to each of `others`: the mean difference in levels of colour, over the whole cell
  // or over its rim, where no digit reaches. Cells are numbered row by row.
  std::vector<float> distances(int cell, std::span<const int> others, bool rim) const;

  // The same over the whole cell, for one that is partly hidden: no pixel counts for much.
  std::vector<float> glimpses(int cell, std::span<const int> others) const;

  // For each cell, the first one whose mark looks the same, whatever the ground's shade.
  std::vector<int> group(float tolerance) const;

  // For each cell, the first of its twins and theirs. Twins differ in no pixel by over so many
  // levels: of the whole cell, or of its middle.
  std::vector<int> twins(int levels, bool whole) const;

 private:
  static constexpr size_t kMostGroups = 400;
  static constexpr int kSide = 12;
  static constexpr int kRimDepth = 2;
  static constexpr int kRim = 3 * 4 * kRimDepth * (kSide - kRimDepth);
  static constexpr int kWhole = 3 * kSide * kSide;
  // The rim's pixels come first.
  using Thumbnail = std::array<uint8_t, kWhole>;

  std::vector<Thumbnail> thumbnails_;
};

}  // namespace mineproof::pictures
