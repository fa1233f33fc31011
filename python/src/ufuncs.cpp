// A NumPy ufunc for each line of the lists of functions.
#include <deque>

#include "inner_loop.hpp"
#include "loops.hpp"
#include "numpy.hpp"

namespace lockstep::python {
namespace {

namespace nb = nanobind;

template <class T>
constexpr char type_number() {
  if constexpr (Integer<T>) {
    constexpr int sized = sizeof(T) == 1   ? NPY_INT8
                          : sizeof(T) == 2 ? NPY_INT16
                          : sizeof(T) == 4 ? NPY_INT32
                                           : NPY_INT64;
    // Each unsigned type follows its signed one.
    return static_cast<char>(sized + std::is_unsigned_v<T>);
  } else {
    return std::same_as<T, bool> ? NPY_BOOL : std::same_as<T, float> ? NPY_FLOAT : NPY_DOUBLE;
  }
}

/// NumPy keeps pointers into this, and takes the first loop that its arguments can be cast to.
class LoopTable {
 public:
  template <class Op, class... Inputs>
  void add() {
    using Formula = FormulaFor<Op, Inputs...>;
    static_assert(Op::arity <= most_inputs &&
                  detail::Stages<Formula>::buffers <= most_scratch_buffers);
    static constexpr Formula formula{};
    add({detail::make_producer(formula), Op::arity, {sizeof(Inputs)...}},
        {type_number<Inputs>()..., type_number<typename Formula::Value>()});
  }

  /// pandas would replace a ufunc named abs or pow by its own operator, with NumPy's bits.
  void publish(nb::module_& module, const std::string& name) {
    name_ = name == "abs" || name == "pow" ? "lockstep_" + name : name;
    summary_ = "Lockstep's " + name + ", element by element, with the same bits on every device.";
    const nb::object ufunc = nb::steal(PyUFunc_FromFuncAndData(
        functions_.data(), pointers_.data(), types_.data(), static_cast<int>(loops_.size()),
        loops_[0].inputs, 1, PyUFunc_None, name_.c_str(), summary_.c_str(), 0));
    if (!ufunc.is_valid()) {
      throw nb::python_error();
    }
    divert_foreign_arrays(ufunc);
    // Pickle finds a ufunc by its module and its own name.
    ufunc.attr("__module__") = module.attr("__name__");
    module.attr(name_.c_str()) = ufunc;
    module.attr(name.c_str()) = ufunc;
    module.attr("__all__").attr("append")(name.c_str());
  }

 private:
  void add(const Loop& loop, std::initializer_list<char> types) {
    pointers_.push_back(&loops_.emplace_back(loop));
    functions_.push_back(run_inner_loop);
    types_.insert(types_.end(), types);
  }

  std::string name_;
  std::string summary_;
  std::deque<Loop> loops_;
  std::vector<void*> pointers_;
  std::vector<PyUFuncGenericFunction> functions_;
  std::vector<char> types_;
};

template <class Op, class... Types>
void visit_loops(LoopTable& table) {
  (visit_loop<Op, Types>(table), ...);
}

template <class Op>
void add_ufunc(nb::module_& module) {
  // Never freed, since the ufunc may outlive the module.
  static LoopTable& table = *new LoopTable;
  if constexpr (Op::domain == detail::Domain::anything) {
    visit_loops<Op, bool>(table);
  }
  if constexpr (Op::domain != detail::Domain::reals) {
    visit_loops<Op, std::int8_t, std::uint8_t, std::int16_t, std::uint16_t, std::int32_t,
                std::uint32_t, std::int64_t, std::uint64_t>(table);
  }
  visit_loop<Op, float>(table);
  if constexpr (Op::fixed_position >= 0) {
    visit_loop<Op, float, std::int64_t>(table);
  }
  visit_loop<Op, double>(table);
  if constexpr (Op::fixed_position >= 0) {
    visit_loop<Op, double, std::int64_t>(table);
  }
  table.publish(module, Op::name);
}

}  // namespace

void add_ufuncs(nb::module_& module) {
  module.attr("__all__") = nb::list();
#define LOCKSTEP_ADD_UFUNC(name, ...) add_ufunc<detail::function::name>(module);
  LOCKSTEP_EXACT_FUNCTIONS(LOCKSTEP_ADD_UFUNC)
  LOCKSTEP_MATH_FUNCTIONS(LOCKSTEP_ADD_UFUNC)
#undef LOCKSTEP_ADD_UFUNC
}

}  // namespace lockstep::python
