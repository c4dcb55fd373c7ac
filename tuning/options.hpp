// The tuning programs' arguments, each written NAME=VALUE.
#pragma once

#include <map>
#include <stdexcept>
#include <string>

#include "deal.hpp"
#include "player/effort.hpp"

namespace mineproof {

class Options {
 public:
  Options(int count, char** arguments) {
    for (int at = 1; at < count; ++at) {
      const std::string argument = arguments[at];
      const size_t split = argument.find('=');
      values_[argument.substr(0, split)] = argument.substr(split + 1);
    }
  }

  std::string text(const std::string& name, const std::string& fallback) {
    auto found = values_.extract(name);
    return found ? found.mapped() : fallback;
  }

  template <class Number>
  Number number(const std::string& name, Number fallback) {
    const std::string value = text(name, "");
    return value.empty() ? fallback : static_cast<Number>(std::stod(value));
  }

  FirstClick first() {
    return text("first", "safe") == "opening" ? FirstClick::kOpening : FirstClick::kSafe;
  }

  // A named effort, with any of its settings changed.
  Effort effort() {
    Effort effort = effort_named(text("effort", "standard"));
    const auto change = [&](const char* name, auto& setting) { setting = number(name, setting); };
    change("candidates", effort.breadth.candidates);
    change("margin", effort.breadth.margin);
    change("threats_counted", effort.breadth.threats_counted);
    change("least_reach", effort.depth.least_reach);
    change("deep_candidates", effort.depth.candidates);
    change("deep_margin", effort.depth.margin);
    change("trust", effort.depth.trust);
    change("replies", effort.depth.replies.candidates);
    change("reply_margin", effort.depth.replies.margin);
    change("reply_threats", effort.depth.replies.threats_counted);
    change("endgame_arrangements", effort.endgame_arrangements);
    change("endgame_steps", effort.endgame_steps);
    return effort;
  }

  void expect_all_used() const {
    if (!values_.empty()) throw std::invalid_argument("unknown option " + values_.begin()->first);
  }

 private:
  std::map<std::string, std::string> values_;
};

}  // namespace mineproof
