#include "dealing/judge.hpp"

#include "dealing/coin_flips.hpp"
#include "interrupt.hpp"

namespace mineproof::dealing {

namespace {
constexpr int64_t kStepsPerPoll = 200'000;

// For one count. Positions that come up in play take thousands of steps, so this is a backstop.
constexpr uint64_t kCountingBudget = 200'000'000;
constexpr uint64_t kCountingStepsPerStep = 4;
}  // namespace

Judge::Judge(const Field& field, std::optional<Technique> hardest)
    : field_(field),
      hardest_(hardest),
      deducer_(field),
      last_resort_(field),
      next_poll_(kStepsPerPoll) {}

Verdict Judge::verdict() {
  other_steps_ += 8 + field_.area() / 16;
  if (steps() > next_poll_) {
    poll_interrupt();
    next_poll_ = steps() + kStepsPerPoll;
  }
  if (shows_coin_flip(field_)) return Verdict::kTooHard;
  deducer_.restart();
  if (hardest_ > Technique::kSingle) {
    const auto easier = static_cast<Technique>(static_cast<int>(*hardest_) - 1);
    if (clears(easier)) return Verdict::kTooEasy;
  }
  return clears(hardest_.value_or(Technique::kCount)) ? Verdict::kRight : Verdict::kTooHard;
}

// Goes on from where the deducer stands: what is proven stays proven, in whatever order.
bool Judge::clears(Technique ceiling) {
  do {
    deducer_.run(ceiling);
    if (deducer_.cleared()) return true;
  } while (ceiling >= Technique::kChain && count(ceiling == Technique::kCount));
  return false;
}

bool Judge::count(bool use_total) {
  Budget budget(kCountingBudget);
  bool advanced = false;
  try {
    advanced = last_resort_.advance(deducer_, use_total, budget);
  } catch (const OverBudget&) {
    gave_up_ = true;
  }
  other_steps_ += field_.area() / 4 + static_cast<int64_t>(budget.spent() / kCountingStepsPerStep);
  return advanced;
}

}  // namespace mineproof::dealing
