#include "lockstep/tensor/print.hpp"

#include <ostream>

#include "layout/substitution.hpp"
#include "tensor/number_format.hpp"

namespace lockstep::detail {
namespace {

// NumPy's defaults.
constexpr std::int64_t most_printed_whole = 1000;
constexpr std::int64_t edge_items = 3;
constexpr std::size_t line_width = 75;

Shape printed_shape(const Shape& shape) {
  Shape kept = shape;
  for (int slot = 0; slot < shape.rank && shape.size() > most_printed_whole; ++slot) {
    kept.extents[slot] = std::min(shape.extents[slot], 2 * edge_items);
  }
  return kept;
}

class Printer {
 public:
  Printer(const Shape& shape, std::vector<std::string> words)
      : shape_(shape), kept_(printed_shape(shape)), words_(std::move(words)) {}

  std::string print() {
    print_block(shape_.rank - 1, 0);
    return text_;
  }

 private:
  /// Leaves room for the closing brackets, as NumPy does.
  void add_word(const std::string& word, bool first) {
    const auto indent = static_cast<std::size_t>(shape_.rank);
    const std::size_t column = text_.size() - (text_.rfind('\n') + 1);
    if (!first && column + 1 + word.size() > line_width - indent) {
      text_.erase(text_.find_last_not_of(' ') + 1);
      text_ += '\n' + std::string(indent, ' ');
    } else if (!first) {
      text_ += ' ';
    }
    text_ += word;
  }

  void print_block(int slot, std::int64_t block) {
    const std::int64_t extent = kept_.extents[slot];
    const bool shortened = extent < shape_.extents[slot];
    const std::string separator = std::string(static_cast<std::size_t>(slot), '\n') +
                                  std::string(static_cast<std::size_t>(shape_.rank - slot), ' ');
    text_ += '[';
    for (std::int64_t at = 0; at < extent; ++at) {
      const bool after_gap = shortened && at == edge_items;
      // keep_printed puts the last items of a shortened axis first.
      const std::int64_t item = block * extent + (shortened ? (at + edge_items) % extent : at);
      if (slot == 0) {
        if (after_gap) {
          add_word("...", false);
        }
        add_word(words_[static_cast<std::size_t>(item)], at == 0);
      } else {
        text_ += (after_gap ? separator + "..." : "") + (at > 0 ? separator : "");
        print_block(slot - 1, item);
      }
    }
    text_ += ']';
  }

  Shape shape_;
  Shape kept_;
  std::vector<std::string> words_;
  std::string text_;
};

}  // namespace

Shape keep_printed(Operands operands, const Shape& shape) {
  const Shape kept = printed_shape(shape);
  Substitution change(shape, kept);
  for (int slot = 0; slot < shape.rank; ++slot) {
    if (const std::int64_t extent = shape.extents[slot]; extent != kept.extents[slot]) {
      const Affine from_end = change.coordinate(slot, extent - edge_items);
      change.set(slot, change.add({Rule::fold, from_end, extent, 2 * extent}));
    }
  }
  return change.apply(operands);
}

void print(std::ostream& stream, ElementType type, const void* kept, const Shape& shape) {
  if (shape.rank == 0) {
    stream << number_to_string(type, kept);
  } else if (shape.size() == 0) {
    stream << "[]";
  } else {
    stream << Printer(shape, format_aligned(type, kept, printed_shape(shape).size())).print();
  }
}

}  // namespace lockstep::detail
