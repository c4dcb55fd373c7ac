// A small neural network: two hidden layers beside a linear path. tuning/train.py fits it.
#pragma once

#include <algorithm>
#include <array>

namespace mineproof {

template <int Inputs, int First, int Second>
struct Network {
  using Features = std::array<float, Inputs>;

  // Each sum is taken in a fixed order, so vector instructions do not change the result.
  float operator()(const Features& features) const {
    std::array<float, First> first = first_bias;
    float output = bias;
    for (int input = 0; input < Inputs; ++input) {
      // Boards unlike any in training must not send the output astray.
      const float value = std::min(std::max(features[input], lowest[input]), highest[input]);
      output += value * linear[input];
      const float* weights = &first_weights[input * First];
      for (int unit = 0; unit < First; ++unit) first[unit] += value * weights[unit];
    }
    std::array<float, Second> second = second_bias;
    for (int input = 0; input < First; ++input) {
      const float value = std::max(first[input], 0.0f);
      const float* weights = &second_weights[input * Second];
      for (int unit = 0; unit < Second; ++unit) second[unit] += value * weights[unit];
    }
    for (int unit = 0; unit < Second; ++unit) {
      output += std::max(second[unit], 0.0f) * output_weights[unit];
    }
    return output;
  }

  Features lowest;
  Features highest;
  Features linear;
  std::array<float, Inputs * First> first_weights;
  std::array<float, First> first_bias;
  std::array<float, First * Second> second_weights;
  std::array<float, Second> second_bias;
  std::array<float, Second> output_weights;
  float bias;
};

// Gives the logarithm of the chance to win after a guess has shown a number.
using OutcomeNetwork = Network<56, 48, 16>;
extern const OutcomeNetwork kOutcomeNetwork;

// Gives a cheap forecast of how a cell will fare in the look-ahead, against the others.
using ShortlistNetwork = Network<28, 24, 8>;
extern const ShortlistNetwork kShortlistNetwork;

}  // namespace mineproof
