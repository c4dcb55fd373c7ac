// A limit on work. It counts steps, not seconds, so that every machine gives the same answer.
#pragma once

#include <cstdint>
#include <exception>

#include "interrupt.hpp"

namespace mineproof {

struct OverBudget : std::exception {
  const char* what() const noexcept override { return "the work budget ran out"; }
};

// A step is about 10 ns.
class Budget {
 public:
  explicit Budget(uint64_t steps) : limit_(steps) {}

  void spend(uint64_t steps) {
    spent_ += steps;
    if (spent_ > limit_) throw OverBudget();
    if (spent_ >= next_poll_) {
      next_poll_ = spent_ + kStepsBetweenPolls;
      poll_interrupt();
    }
  }

  uint64_t spent() const { return spent_; }

 private:
  static constexpr uint64_t kStepsBetweenPolls = 1 << 21;
  uint64_t limit_;
  uint64_t spent_ = 0;
  uint64_t next_poll_ = kStepsBetweenPolls;
};

}  // namespace mineproof
