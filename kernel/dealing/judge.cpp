#include "dealing/judge.hpp"

#include "dealing/coin_flips.hpp"
#include "interrupt.hpp"

namespace mineproof::dealing {

namespace {
constexpr int64_t kStepsPerPoll = 200'000;
}

Judge::Judge(const Field& field, std::optional<Technique> hardest)
    : field_(field), hardest_(hardest), deducer_(field), next_poll_(kStepsPerPoll) {}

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
  deducer_.run(ceiling);
  return deducer_.cleared();
}

}  // namespace mineproof::dealing
