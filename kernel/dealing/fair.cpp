#include "dealing/fair.hpp"

#include <algorithm>

#include "dealing/judge.hpp"
#include "dealing/repair.hpp"

namespace mineproof::dealing {

namespace {

// Stirring judges the whole board at each move, so large boards get fewer moves.
constexpr int kStirsPerMine = 4;
constexpr int kStirredCells = 200'000;

// Moves random mines to random cells, and takes back each move that makes the board too hard.
// A move is as likely as its reverse, so this drifts toward the uniform draw and breaks up the
// clumps that repair leaves. A board that is too easy is stirred until it no longer is.
bool stir(Field& field, Judge& judge, int64_t budget, Rng& rng) {
  std::vector<int> mines, safe;
  for (int site : field.room()) (field.is_mine()[site] ? mines : safe).push_back(site);
  Verdict verdict = judge.verdict();
  if (mines.empty() || safe.empty()) return verdict == Verdict::kRight;

  const int moves = std::min(kStirsPerMine * field.mines(), kStirredCells / field.area());
  for (int move = 0; (move < moves || verdict != Verdict::kRight) && judge.steps() < budget;
       ++move) {
    int& from = pick(mines, rng);
    int& to = pick(safe, rng);
    field.flip(from);
    field.flip(to);
    const Verdict after = judge.verdict();
    if (after >= verdict) {
      verdict = after;
      std::swap(from, to);
    } else {
      field.flip(from);
      field.flip(to);
    }
  }
  return verdict == Verdict::kRight;
}

}  // namespace

bool deal_by_rejection(Field& field, int mines, std::optional<Technique> hardest, int64_t tries,
                       Rng& rng) {
  Judge judge(field, hardest);
  for (int64_t tried = 0; tried < tries && !judge.gave_up(); ++tried) {
    field.deal(mines, rng);
    if (judge.verdict() == Verdict::kRight) return true;
  }
  return false;
}

bool deal_by_repair(Field& field, int mines, std::optional<Technique> hardest, int64_t budget,
                    Rng& rng) {
  field.deal(mines, rng);
  Repairer repairer(field, hardest.value_or(Technique::kCount), rng);
  if (!repairer.repair(budget)) return false;
  Judge judge(field, hardest);
  return stir(field, judge, budget - repairer.steps(), rng);
}

}  // namespace mineproof::dealing
