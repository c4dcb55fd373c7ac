// A count too large for a double. It never overflows, and is zero only when it truly is.
#pragma once

namespace mineproof {

// The value is mantissa * 2^(256 * scale), with the mantissa zero or in [1, 2^256).
class Wide {
 public:
  Wide() = default;

  // `value` is zero or at least 2^-256.
  Wide(double value) : mantissa_(value), scale_(0) {
    while (mantissa_ >= kBase) mantissa_ /= kBase, ++scale_;
    normalize();
  }

  explicit operator bool() const { return mantissa_ != 0; }

  // Zero or infinity where a double cannot hold it.
  explicit operator double() const {
    if (scale_ < -5) return 0;
    double value = mantissa_;
    for (int left = scale_ < 5 ? scale_ : 5; left > 0; --left) value *= kBase;
    for (int left = scale_; left < 0; ++left) value /= kBase;
    return value;
  }

  friend Wide operator*(Wide a, Wide b) { return {a.mantissa_ * b.mantissa_, a.scale_ + b.scale_}; }
  friend Wide operator/(Wide a, Wide b) { return {a.mantissa_ / b.mantissa_, a.scale_ - b.scale_}; }

  friend Wide operator+(Wide a, Wide b) {
    if (a.scale_ == b.scale_) return {a.mantissa_ + b.mantissa_, a.scale_};
    if (a.scale_ == b.scale_ + 1) return {a.mantissa_ + b.mantissa_ / kBase, a.scale_};
    if (b.scale_ == a.scale_ + 1) return {b.mantissa_ + a.mantissa_ / kBase, b.scale_};
    return a.scale_ > b.scale_ ? a : b;
  }

  Wide& operator+=(Wide other) { return *this = *this + other; }

  double mantissa() const { return mantissa_; }
  int exponent() const { return 256 * scale_; }

 private:
  static constexpr double kBase = 0x1p256;
  static constexpr int kScaleOfZero = -(1 << 28);

  Wide(double mantissa, int scale) : mantissa_(mantissa), scale_(scale) { normalize(); }

  void normalize() {
    if (mantissa_ >= kBase) {
      mantissa_ /= kBase, ++scale_;
    } else if (mantissa_ == 0) {
      scale_ = kScaleOfZero;
    } else if (mantissa_ < 1) {
      mantissa_ *= kBase, --scale_;
    }
  }

  double mantissa_ = 0;
  int scale_ = kScaleOfZero;
};

}  // namespace mineproof
