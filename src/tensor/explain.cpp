#include <cctype>

#include "core/message.hpp"
#include "lockstep/plan/plan.hpp"
#include "lockstep/tensor/print.hpp"

namespace lockstep::detail {

std::string describe_call(const char* name, std::initializer_list<std::string> arguments) {
  const bool is_operator = std::ispunct(name[0]) != 0;
  std::string text;
  for (const std::string& argument : arguments) {
    text += (text.empty() ? "" : is_operator ? message(' ', name, ' ') : ", ") + argument;
  }
  return message(is_operator && arguments.size() == 2 ? "" : name, '(', text, ')');
}

std::string describe_operand(int operand) { return source_name(operand); }

std::string describe_evaluation(const std::string& formula, std::span<const Operand> operands,
                                ElementType type, const Shape& shape, const std::string& device) {
  const std::string heading =
      message(formula, "\n", to_string(type), ' ', to_string(shape), " on ", device, "\n");
  if (shape.size() == 0) {
    return heading + "no pass: it is empty\n";
  }
  Plan plan = plan_assignment(shape, operands, dense_operand(nullptr, type.size, shape));
  split_loops(plan);
  return heading + describe(plan);
}

}  // namespace lockstep::detail
