#include "pictures/tile.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <utility>

#include "pictures/mark.hpp"
#include "wide_vectors.hpp"

namespace mineproof::pictures {

namespace {

constexpr int kOpen = 10, kCovered = 11, kFlag = 12, kQuery = 13;

template <int Side, int Depth>
using Maps = std::array<float, Side * Side * Depth>;

template <int In, int Out, int Window>
struct StoredLayer {
  std::array<int8_t, Window * Window * In * Out> weights;
  std::array<float, Out> scales;
  std::array<float, Out> biases;
};

// A convolution with no padding. Its input has yet to pass through ReLU, unless it is the first.
// The sums are of 16-bit products, which every kind of vector unit does several times as fast.
template <int In, int Out, int Window, int Stride>
class Layer {
 public:
  explicit Layer(const StoredLayer<In, Out, Window>& stored) : stored_(stored) {
    for (int at = 0; at < kPatch * Out; ++at) weights_[at % Out][at / Out] = stored.weights[at];
  }

  template <int Side, bool First = false>
  auto apply(const Maps<Side, In>& maps) const {
    // 127 times this many levels, over the largest patch, still fits in 32 bits.
    constexpr float kLevels = 8000;
    float most = First ? 2 : 1e-6f;
    if (!First) most = std::max(most, *std::max_element(maps.begin(), maps.end()));
    std::array<int16_t, Side * Side * In> levels;
    const float gain = kLevels / most;
    for (size_t at = 0; at < maps.size(); ++at) {
      const auto level = static_cast<int32_t>(std::max(maps[at] * gain, First ? -kLevels : 0));
      levels[at] = static_cast<int16_t>(level);
    }
    constexpr int kOutSide = (Side - Window) / Stride + 1;
    Maps<kOutSide, Out> result;
    for (int place = 0; place < kOutSide * kOutSide; ++place) {
      Patch patch;
      for (int down = 0; down < Window; ++down) {
        const int y = place / kOutSide * Stride + down, x = place % kOutSide * Stride;
        std::copy_n(&levels[(y * Side + x) * In], Window * In, &patch[down * Window * In]);
      }
      for (int unit = 0; unit < Out; ++unit) {
        int32_t sum = 0;
        for (int at = 0; at < kPatch; ++at) sum += patch[at] * weights_[unit][at];
        result[place * Out + unit] = static_cast<float>(sum);
      }
      for (int unit = 0; unit < Out; ++unit) {
        float& own = result[place * Out + unit];
        own = own * stored_.scales[unit] / gain + stored_.biases[unit];
      }
    }
    return result;
  }

 private:
  static constexpr int kPatch = Window * Window * In;
  using Patch = std::array<int16_t, kPatch>;

  const StoredLayer<In, Out, Window>& stored_;
  alignas(16) std::array<Patch, Out> weights_;
};

constexpr struct {
  StoredLayer<4, 16, 4> first;
  StoredLayer<16, 32, 3> second;
  StoredLayer<32, 48, 3> third;
  StoredLayer<48, 96, 4> fourth;
  StoredLayer<96, kFaces + 2, 1> last;
} kStored{
#include "pictures/tile_network.inc"
};

MINEPROOF_WIDE_VECTORS std::array<float, kFaces + 2> run_network(const Maps<kTile, 4>& features) {
  static const Layer<4, 16, 4, 2> first(kStored.first);
  static const Layer<16, 32, 3, 1> second(kStored.second);
  static const Layer<32, 48, 3, 2> third(kStored.third);
  static const Layer<48, 96, 4, 1> fourth(kStored.fourth);
  static const Layer<96, kFaces + 2, 1, 1> last(kStored.last);
  return last.apply<1>(
      fourth.apply<4>(third.apply<9>(second.apply<11>(first.apply<kTile, true>(features)))));
}

Colour ground_of(const std::vector<uint8_t>& rgb) {
  Colour ground;
  for (int part = 0; part < 3; ++part) {
    std::array<uint8_t, 64> some;
    for (int at = 0; at < 64; ++at) {
      some[at] = rgb[3 * ((4 + at / 8 * 2) * kTile + 4 + at % 8 * 2) + part];
    }
    std::nth_element(some.begin(), some.begin() + 31, some.end());
    ground[part] = some[31];
  }
  return ground;
}

// Each pixel's red, green and blue less those of the tile's ground, and the mean size of the three.
Maps<kTile, 4> against(const Colour& ground, const std::vector<uint8_t>& rgb) {
  Maps<kTile, 4> features;
  for (int at = 0; at < kTile * kTile; ++at) {
    float* own = &features[4 * at];
    for (int part = 0; part < 3; ++part) own[part] = rgb[3 * at + part] - ground[part];
    own[3] = (std::abs(own[0]) + std::abs(own[1]) + std::abs(own[2])) / 3;
  }
  return features;
}

// Shifts logarithms so that their chances sum to 1.
void normalise(std::array<float, kFaces>& logs) {
  const float best = std::ranges::max(logs);
  float total = 0;
  for (const float log : logs) total += std::exp(log - best);
  for (float& log : logs) log = log - best - std::log(total);
}

// Each pixel is scaled by the contrast of the tile's middle, so that a dim digit looks like a
// bright one. tuning/pictures/train.py does the same.
Sight look_at(Maps<kTile, 4> features) {
  float contrast = 0, most = 0;
  for (int at = 0; at < kTile * kTile; ++at) {
    const int depth = depth_in(kTile, at);
    if (depth >= 6) contrast += features[4 * at + 3] / 144;
    if (depth > kMargin + 1) most = std::max(most, features[4 * at + 3]);
  }
  for (int at = 0; at < kTile * kTile; ++at) {
    const float scale = 2 / (features[4 * at + 3] + 2 * contrast + 6);
    for (int part = 0; part < 4; ++part) features[4 * at + part] *= scale;
  }
  const auto outputs = run_network(features);
  Sight sight{{}, outputs[kFaces], outputs[kFaces + 1], most < 6};
  std::copy_n(outputs.begin(), kFaces, sight.faces.begin());
  normalise(sight.faces);
  return sight;
}

// The pixels that divide a cell into `side` each way, and `margin` more all round.
Lattice pixels_of(const Lattice& lattice, int row, int col, int side, int margin) {
  const auto divide = [&](const Steps& steps, int step) {
    return Steps{steps.at(step - 1.0 * margin / side), steps.pitch / side, side + 2 * margin};
  };
  return {divide(lattice[kX], col), divide(lattice[kY], row)};
}

int likeliest(const Sight& sight) {
  return std::max_element(sight.faces.begin(), sight.faces.end()) - sight.faces.begin();
}

// The network takes a speck for a clue that is a dot. It is some other mark, if it is any.
void rule_out_digits(Sight& sight) {
  constexpr float kNever = -20;
  float other = std::exp(sight.faces[kQuery]);
  for (int digit = 0; digit <= 9; ++digit)
    other += std::exp(std::exchange(sight.faces[digit], kNever));
  sight.faces[kQuery] = std::log(other + std::exp(kNever));
}

// A close-up knows nothing of the cell's ground, so it counts only if it shows writing or a flag.
// A gleam on plain cover would pass for a flag.
void weigh_in(Sight& sight, const Sight& close, bool upright) {
  constexpr float kSay = 0.9f;
  const int face = likeliest(close), before = likeliest(sight);
  const bool is_written = upright && (face < 9 || face == kQuery);
  const bool is_flag = face == kFlag && before != kOpen && before != kCovered;
  if (close.faces[face] < -0.2f || !(is_written || is_flag)) return;
  for (int at = 0; at < kFaces; ++at) {
    sight.faces[at] = std::lerp(sight.faces[at], close.faces[at], kSay);
  }
  normalise(sight.faces);
}

// The mark alone, in the middle of a cell that it is of a usual size in.
Sight close_up(const Image& image, const Lattice& mark, const Colour& ground) {
  constexpr double kUsualHeight = 0.55;
  const double pitch = mark[kY].pitch / kUsualHeight;
  Lattice cell;
  for (const int axis : {kX, kY}) cell[axis] = {mark[axis].at(0.5) - pitch / 2, pitch};
  const Lattice pixels = pixels_of(cell, 0, 0, kCell, kMargin);
  auto features = against(ground, image.sample(pixels));
  const auto is_beside = [&](int axis, int at) {
    const Steps& own = mark[axis];
    return pixels[axis].at(at + 2) < own.start || own.end() < pixels[axis].at(at - 1);
  };
  for (int at = 0; at < kTile * kTile; ++at) {
    if (is_beside(kX, at % kTile) || is_beside(kY, at / kTile))
      std::fill_n(&features[4 * at], 4, 0);
  }
  return look_at(features);
}

void look_closer(Sight& sight, const Image& image, const Lattice& pixels,
                 const std::vector<uint8_t>& rgb) {
  constexpr double kLeastLegible = 5.5;  // In pixels.
  constexpr double kSpeck = 0.17;        // In cells.
  const Colour ground = ground_of(rgb);
  const auto mark = find_odd_mark(image, pixels, rgb, ground);
  if (!mark) return;
  const double wide = (*mark)[kX].pitch, tall = (*mark)[kY].pitch;
  const bool upright = wide < 0.92 * tall, legible = tall >= kLeastLegible;
  if (tall < kSpeck * kCell * pixels[kY].pitch && !(upright && legible)) rule_out_digits(sight);
  if (legible) weigh_in(sight, close_up(image, *mark, ground), upright);
}

}  // namespace

Sight TileReader::read(const Lattice& lattice, int row, int col, Look look) {
  constexpr size_t kMostKept = 20'000;
  if (known_.size() > kMostKept) known_.clear();
  // A cell at the picture's edge borrows a neighbour, or on a chequer it would have no outline.
  const std::array period{2 * lattice[kX].pitch, 2 * lattice[kY].pitch};
  const Lattice pixels = pixels_of(lattice, row, col, kCell, kMargin);
  const auto rgb = image_.sample(pixels, period);
  const auto [entry, fresh] = known_.try_emplace(std::string(rgb.begin(), rgb.end()));
  auto& [sight, taken] = entry->second;
  if (fresh) sight = look_at(against(ground_of(rgb), rgb)), taken = Look::kGlance;
  if (look == Look::kClose && std::exchange(taken, look) != look && sight.tile > -2) {
    look_closer(sight, image_, pixels, rgb);
  }
  return sight;
}

Likeness::Likeness(const Image& image, const Mesh& mesh) {
  for (int row = 0; row < mesh.lattice[kY].count; ++row) {
    for (int col = 0; col < mesh.lattice[kX].count; ++col) {
      const auto rgb = image.sample(pixels_of(mesh.through(row, col), row, col, kSide, 0));
      Thumbnail& thumbnail = thumbnails_.emplace_back();
      int rim = 0, middle = kRim;
      for (int at = 0; at < kSide * kSide; ++at) {
        int& next = depth_in(kSide, at) < kRimDepth ? rim : middle;
        std::copy_n(&rgb[3 * at], 3, &thumbnail[next]);
        next += 3;
      }
    }
  }
}

std::vector<float> Likeness::distances(int cell, std::span<const int> others, bool rim) const {
  const Thumbnail& own = thumbnails_.at(cell);
  const int length = rim ? kRim : kWhole;
  std::vector<float> found;
  for (const int index : others) {
    const Thumbnail& other = thumbnails_.at(index);
    int sum = 0;
    for (int at = 0; at < length; ++at) sum += std::abs(own[at] - other[at]);
    found.push_back(static_cast<float>(sum) / length);
  }
  return found;
}

std::vector<float> Likeness::glimpses(int cell, std::span<const int> others) const {
  constexpr int kMost = 3 * 24;
  const Thumbnail& own = thumbnails_.at(cell);
  std::vector<float> found;
  for (const int index : others) {
    const Thumbnail& other = thumbnails_.at(index);
    const auto apart = [&](int at) { return std::abs(own[at] - other[at]); };
    int sum = 0;
    for (int at = 0; at < kWhole; at += 3)
      sum += std::min(apart(at) + apart(at + 1) + apart(at + 2), kMost);
    found.push_back(static_cast<float>(sum) / kWhole);
  }
  return found;
}

std::vector<int> Likeness::twins(int levels, bool whole) const {
  std::vector<int> examples, found;
  for (const Thumbnail& own : thumbnails_) {
    const int cell = static_cast<int>(found.size());
    found.push_back(cell);
    int least = 256;
    for (const int example : examples) {
      uint8_t most = 0;
      for (int at = whole ? 0 : kRim; at < kWhole; ++at) {
        most = std::max<uint8_t>(most, std::abs(own[at] - thumbnails_[example][at]));
      }
      least = std::min<int>(least, most);
      const int first = std::min(found[cell], found[example]);
      const int last = std::max(found[cell], found[example]);
      if (most <= levels && first < last) std::replace(found.begin(), found.end(), last, first);
    }
    if (3 * least > levels && examples.size() < kMostGroups) examples.push_back(cell);
  }
  return found;
}

std::vector<int> Likeness::group(float tolerance) const {
  constexpr int kPixels = (kWhole - kRim) / 3;
  // The middle of a cell less its mean colour, which is kept apart and counts for less.
  struct Mark {
    int cell;
    std::array<float, 3> mean{};
    std::array<float, kWhole - kRim> shape{};
    float energy = 0;
  };
  std::vector<Mark> leaders;
  std::vector<int> groups;
  for (const Thumbnail& thumbnail : thumbnails_) {
    Mark mark{static_cast<int>(groups.size())};
    for (int at = 0; at < 3 * kPixels; ++at)
      mark.mean[at % 3] += thumbnail[kRim + at] / (1.f * kPixels);
    for (int at = 0; at < 3 * kPixels; ++at) {
      mark.shape[at] = thumbnail[kRim + at] - mark.mean[at % 3];
      mark.energy += mark.shape[at] * mark.shape[at];
    }
    int nearest = mark.cell;
    float least = tolerance * tolerance;
    for (const Mark& leader : leaders) {
      float apart = 0;
      for (int at = 0; at < 3 * kPixels; ++at) {
        apart += (mark.shape[at] - leader.shape[at]) * (mark.shape[at] - leader.shape[at]);
      }
      for (int part = 0; part < 3; ++part) {
        apart += 0.1f * kPixels * (mark.mean[part] - leader.mean[part]) *
                 (mark.mean[part] - leader.mean[part]);
      }
      constexpr float kNoise = 3 * kPixels * 16;
      const float relative = apart / (std::min(mark.energy, leader.energy) + kNoise);
      if (relative < least) least = relative, nearest = leader.cell;
    }
    if (nearest == mark.cell && leaders.size() < kMostGroups) leaders.push_back(mark);
    groups.push_back(nearest);
  }
  return groups;
}

}  // namespace mineproof::pictures
