#include "stream/encoded_array.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace cityvc {
namespace {

constexpr u8 close_run = 0x40;
constexpr u8 repeat_run = 0x80;
constexpr size_t longest_run = 128;
constexpr size_t longest_wide_run = 64;

/// Wide arrays have "close" runs, whose items are half as wide as their values.
template <class T>
constexpr bool is_wide = std::is_integral_v<T> && sizeof(T) > 1;
template <class T>
using CloseItem = std::make_signed_t<Unsigned<sizeof(T) / 2>>;

/// The last value and the step that led to it.
template <class T>
struct State {
  T value{};
  T step{};

  void jump_to(T next) {
    step = static_cast<T>(next - value);
    value = static_cast<T>(value + step);
  }
  T advance() { return value = static_cast<T>(value + step); }
};

template <class T>
void decode_literals(StreamReader& in, State<T>& state, T* to, size_t count) {
  const u8* from = in.take(count * sizeof(T));
  if constexpr (std::is_integral_v<T>) {
    for (size_t i = 0; i < count; ++i) to[i] = load_big_endian<T>(from + i * sizeof(T));
    if (count > 1) state.value = to[count - 2];
    state.jump_to(to[count - 1]);
  } else {
    for (size_t i = 0; i < count; ++i) {
      state.jump_to(load_big_endian<T>(from + i * sizeof(T)));
      to[i] = state.value;
    }
  }
}

struct Run {
  size_t literals = 0;
  size_t closes = 0;
  size_t repeats = 0;
};

template <class T>
bool is_close(T step, T previous_step) {
  using Signed = std::make_signed_t<T>;
  // The game subtracts 16-bit steps as ints, so there the difference does not wrap.
  const i64 change = sizeof(T) == 2 ? static_cast<Signed>(step) - static_cast<Signed>(previous_step)
                                    : static_cast<Signed>(step - previous_step);
  constexpr i64 reach = std::numeric_limits<CloseItem<T>>::max();
  return change >= -reach && change <= reach;
}

template <class T>
Run choose_wide_run(State<T> state, std::span<const T> pending) {
  // How many cheaper items it takes to make a new run worth its control byte.
  constexpr size_t worthwhile = sizeof(T) == 8 ? 1 : 2;
  Run run;
  for (const T value : pending) {
    const T previous_step = state.step;
    state.jump_to(value);
    if (state.step == previous_step) {
      ++run.repeats;
      if (run.literals > 0 || (run.closes > 0 && run.repeats >= worthwhile)) break;
    } else if (is_close(state.step, previous_step)) {
      if (run.repeats >= worthwhile) break;
      run.closes += std::exchange(run.repeats, 0) + 1;
      if ((run.literals > 0 && run.closes >= worthwhile) || run.closes >= longest_wide_run) break;
    } else {
      if (run.repeats > 0 || run.closes >= worthwhile) break;
      run.literals += std::exchange(run.closes, 0) + 1;
      if (run.literals >= longest_wide_run) break;
    }
  }
  run.literals = std::min(run.literals, longest_wide_run);
  run.closes = std::min(run.closes, longest_wide_run);
  return run;
}

template <class T>
Run choose_narrow_run(State<T> state, std::span<const T> pending) {
  Run run;
  for (const T value : pending) {
    const T previous_step = state.step;
    state.jump_to(value);
    if (state.step == previous_step) {
      if (++run.repeats >= 2 && run.literals > 0) break;
    } else {
      if (run.repeats >= 2) break;
      run.literals += std::exchange(run.repeats, 0) + 1;
    }
  }
  return run;
}

/// Most of a save's values are long stretches of one number, which this finds at memcmp's speed.
template <class T>
bool is_constant(const State<T>& state, std::span<const T> pending) {
  return state.step == 0 && pending.front() == state.value && pending.back() == state.value &&
         std::memcmp(pending.data(), pending.data() + 1, pending.size_bytes() - sizeof(T)) == 0;
}

/// Writes one run from the front of `pending` and returns its length.
template <class T>
size_t encode_run(StreamWriter& out, State<T>& state, std::span<const T> pending) {
  if (is_constant(state, pending)) {
    out.write(static_cast<u8>(repeat_run + pending.size() - 1));
    return pending.size();
  }
  Run run;
  if constexpr (is_wide<T>) {
    run = choose_wide_run(state, pending);
  } else {
    run = choose_narrow_run(state, pending);
  }
  if (run.literals > 0) {
    u8* to = out.bytes.extend(1 + run.literals * sizeof(T));
    *to++ = static_cast<u8>(run.literals - 1);
    for (size_t i = 0; i < run.literals; ++i) {
      store_big_endian(to + i * sizeof(T), pending[i]);
      state.jump_to(pending[i]);
    }
    return run.literals;
  }
  if constexpr (is_wide<T>) {
    if (run.closes > 0) {
      u8* to = out.bytes.extend(1 + run.closes * sizeof(CloseItem<T>));
      *to++ = static_cast<u8>(close_run + run.closes - 1);
      for (size_t i = 0; i < run.closes; ++i) {
        const T previous_step = state.step;
        state.jump_to(pending[i]);
        store_big_endian(to + i * sizeof(CloseItem<T>),
                         static_cast<CloseItem<T>>(state.step - previous_step));
      }
      return run.closes;
    }
  }
  out.write(static_cast<u8>(repeat_run + run.repeats - 1));
  for (size_t i = 0; i < run.repeats; ++i) state.advance();
  return run.repeats;
}

}  // namespace

template <class T>
void decode_array(StreamReader& in, std::span<T> values) {
  // A local reader stays in registers; stores through `to` could alias the caller's.
  StreamReader local = in;
  State<T> state;
  T* to = values.data();
  for (size_t left = values.size(); left > 0;) {
    const u8 control = local.read<u8>();
    size_t count = 0;
    if (control >= repeat_run) {
      count = std::min<size_t>(control - repeat_run + 1, left);
      if (std::is_integral_v<T> && state.step == 0) {
        std::fill_n(to, count, state.value);
      } else {
        for (size_t i = 0; i < count; ++i) to[i] = state.advance();
      }
    } else if (!is_wide<T> || control < close_run) {
      count = std::min<size_t>(control + 1, left);
      decode_literals(local, state, to, count);
    } else if constexpr (is_wide<T>) {
      count = std::min<size_t>(control - close_run + 1, left);
      const u8* from = local.take(count * sizeof(CloseItem<T>));
      for (size_t i = 0; i < count; ++i) {
        state.step =
            static_cast<T>(state.step + load_big_endian<CloseItem<T>>(from + i * sizeof(CloseItem<T>)));
        to[i] = state.advance();
      }
    }
    to += count;
    left -= count;
  }
  in = local;
}

template <class T>
void encode_array(StreamWriter& out, std::span<const T> values) {
  State<T> state;
  while (!values.empty()) {
    values = values.subspan(encode_run(out, state, values.first(std::min(values.size(), longest_run))));
  }
}

template void decode_array(StreamReader&, std::span<u8>);
template void decode_array(StreamReader&, std::span<u16>);
template void decode_array(StreamReader&, std::span<u32>);
template void decode_array(StreamReader&, std::span<u64>);
template void decode_array(StreamReader&, std::span<float>);
template void encode_array(StreamWriter&, std::span<const u8>);
template void encode_array(StreamWriter&, std::span<const u16>);
template void encode_array(StreamWriter&, std::span<const u32>);
template void encode_array(StreamWriter&, std::span<const u64>);
template void encode_array(StreamWriter&, std::span<const float>);

}  // namespace cityvc
