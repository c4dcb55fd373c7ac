#include "counting/counter.hpp"

#include <algorithm>

namespace mineproof {

namespace {
constexpr int kMostCellsForDoubles = 1000;  // 2^1000 arrangements, times a count of cells, fit.
constexpr size_t kMostEdges = 1 << 23;      // Bounds the memory.
constexpr size_t kSmallComponent = 200;     // Boxes.
}  // namespace

bool Counter::split(const Knowledge& knowledge, Budget& budget) {
  swept_.clear();
  if (edges_ > kMostEdges / 16) diagrams_.clear();
  edges_ = 0;
  if (!frontier_.build(knowledge)) return false;
  budget.spend(frontier_.cells().size());
  ordering_.build(frontier_, budget);
  if (std::ssize(diagrams_) < ordering_.components()) diagrams_.resize(ordering_.components());
  return true;
}

bool Counter::sweep_component(int component, Budget& budget) {
  return sweeper_.sweep(frontier_, ordering_.boxes(component), ordering_.width(component),
                        kMostEdges - edges_, budget, diagrams_[component]);
}

bool Counter::sweep_all_but(int skipped, Budget& budget) {
  // Small components go first, so that their proofs survive if a large one breaks the budget.
  for (const bool small : {true, false}) {
    for (int component = 0; component < ordering_.components(); ++component) {
      if (component == skipped) continue;
      if ((ordering_.boxes(component).size() <= kSmallComponent) != small) continue;
      if (!sweep_component(component, budget)) return false;
      edges_ += diagrams_[component].edges.size();
      swept_.push_back(component);
    }
  }
  return true;
}

bool Counter::sweep(const Knowledge& knowledge, Budget& budget) {
  return split(knowledge, budget) && sweep_all_but(kNoTrial, budget);
}

void Counter::run_forward_all_but(int skipped, const Knowledge& knowledge, Budget& budget) {
  is_wide_ = knowledge.unknown_count() > kMostCellsForDoubles;
  const auto run = [&](auto& weights) {
    weights.reset(ordering_.components(), knowledge.has_total());
    for (int component = 0; component < ordering_.components(); ++component) {
      if (component != skipped) weights.run_forward(component, diagrams_[component], budget);
    }
  };
  is_wide_ ? run(wide_) : run(narrow_);
}

bool Counter::finish(const Knowledge& knowledge, Budget& budget) {
  odds_.box_risk.resize(frontier_.boxes.size());
  const auto run = [&](auto& weights) {
    if (!weights.join(frontier_.sea_size(), knowledge.mines_left(), budget, odds_)) return false;
    for (int component = 0; component < ordering_.components(); ++component) {
      weights.run_backward(component, diagrams_[component], budget, odds_);
    }
    return true;
  };
  return is_wide_ ? run(wide_) : run(narrow_);
}

bool Counter::weigh(const Knowledge& knowledge, Budget& budget) {
  run_forward_all_but(kNoTrial, knowledge, budget);
  return finish(knowledge, budget);
}

bool Counter::prepare_trials(const Knowledge& knowledge, int cell, Budget& budget) {
  if (!split(knowledge, budget)) return false;
  trial_clue_ = trial_component_ = kNoTrial;
  const auto clue = std::ranges::find(frontier_.clues, cell, &Clue::cell);
  if (clue != frontier_.clues.end()) {
    trial_clue_ = static_cast<int>(clue - frontier_.clues.begin());
    trial_component_ = ordering_.component_of(clue->boxes[0]);
  }
  if (!sweep_all_but(trial_component_, budget)) return false;
  run_forward_all_but(trial_component_, knowledge, budget);
  return true;
}

bool Counter::count_trial(const Knowledge& knowledge, int need, Budget& budget) {
  if (trial_clue_ == kNoTrial) return need == 0 && finish(knowledge, budget);
  frontier_.clues[trial_clue_].need = need;
  if (!sweep_component(trial_component_, budget)) return false;
  const Diagram& diagram = diagrams_[trial_component_];
  is_wide_ ? wide_.run_forward(trial_component_, diagram, budget)
           : narrow_.run_forward(trial_component_, diagram, budget);
  return finish(knowledge, budget);
}

int Counter::mark_swept(Knowledge& knowledge) const {
  const int before = knowledge.unknown_count();
  for (int component : swept_) {
    for (const Diagram::Layer& layer : diagrams_[component].layers) {
      const bool safe = layer.choices == 1;
      if (!safe && layer.choices != 1u << layer.cells) continue;
      for (int cell : frontier_.boxes[layer.box].cells) {
        if (knowledge.is_unknown(cell))
          safe ? knowledge.mark_safe(cell) : knowledge.mark_mine(cell);
      }
    }
  }
  return before - knowledge.unknown_count();
}

int Counter::mark_weighed(Knowledge& knowledge, bool safe_too) const {
  const int before = knowledge.unknown_count();
  const auto mark = [&](int cell) {
    if (!knowledge.is_unknown(cell)) return;
    if (risk(cell) == 0 && safe_too) knowledge.mark_safe(cell);
    if (risk(cell) == 1) knowledge.mark_mine(cell);
  };
  for (int cell : frontier_.cells()) mark(cell);
  if (frontier_.sea_size() > 0 && (odds_.sea_risk == 0 || odds_.sea_risk == 1)) {
    for (int cell = 0; cell < knowledge.grid().area(); ++cell) mark(cell);
  }
  return before - knowledge.unknown_count();
}

int Counter::fixed_mines(int component) const {
  return is_wide_ ? wide_.fixed_mines(component) : narrow_.fixed_mines(component);
}

double Counter::ways(int component, int mines) const {
  return is_wide_ ? double(wide_.ways(component, mines)) : narrow_.ways(component, mines);
}

}  // namespace mineproof
