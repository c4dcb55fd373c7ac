// Decides whether logic clears a field. Every board passes here before it is handed out.
#pragma once

#include <cstdint>
#include <optional>

#include "dealing/deducer.hpp"

namespace mineproof::dealing {

class Judge {
 public:
  explicit Judge(const Field& field) : field_(field), deducer_(field) {}

  // Whether the techniques up to `ceiling` open every safe cell from the start.
  bool clears(Technique ceiling);

  // Whether they do, and the easier ones alone do not. With no `hardest`, whether any do.
  bool accepts(std::optional<Technique> hardest);

  // Whether a count has ever run out of budget, so that a verdict may have been too harsh.
  bool gave_up() const { return gave_up_; }

  int64_t steps() const { return deducer_.steps(); }

 private:
  const Field& field_;
  Deducer deducer_;
  bool gave_up_ = false;
};

}  // namespace mineproof::dealing
