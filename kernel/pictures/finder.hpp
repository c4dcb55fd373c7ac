// Finds the boards in a picture. Repeating edges propose a patch, and the tiles' network says
// whether it is made of cells and how far they reach.
#pragma once

#include <optional>

#include "pictures/edges.hpp"
#include "pictures/tile.hpp"

namespace mineproof::pictures {

class Finder {
 public:
  explicit Finder(Image image) : image_(std::move(image)), edges_(image_), tiles_(image_) {}
  Finder(const Finder&) = delete;

  const Image& image() const { return image_; }

  // Whatever looks like a board. The rules of the game must choose among them.
  std::vector<Lattice> boards();

  // The patches that repeat most plainly, whatever the network says of them: one for each pitch.
  std::vector<Lattice> patches(size_t most) const;

  // Where the cells truly lie.
  Mesh mesh(const Lattice& lattice);

  // Row by row.
  std::vector<Sight> read(const Lattice& lattice);

  // How plainly the lines run on beyond one side: about 1 where a board is cut off, 0 where it
  // ends.
  double overhang(const Lattice& lattice, int axis, bool far) const;

 private:
  std::optional<Lattice> sprout(const Lattice& patch, bool thorough);
  void grow(Lattice& lattice, int samples);
  void follow_lines(Lattice& lattice, int axis);
  bool shows_clues(const Lattice& lattice);
  bool realign(Lattice& lattice);
  float quality(const Lattice& lattice, int samples);
  void refit(Lattice& lattice) const;
  bool move_side(Lattice& lattice, int axis, bool far, int samples);
  float worth(const Lattice& lattice, int row, int col);
  float line_worth(const Lattice& lattice, int axis, int step, int samples);
  bool holds(const Lattice& lattice, int axis, int step) const;

  Image image_;
  Edges edges_;
  TileReader tiles_;
  int looks_ = 0;
  // Of the board being grown: how far its lines lie from its strongest edges, in cells.
  std::array<double, 2> off_edges_{};
};

}  // namespace mineproof::pictures
