#pragma once

// The game's EncodedArray: runs of literal values, of small changes to the step, and of a repeated step.
// An array stores no count; the layout must know it. See docs/format.md.

#include "stream/stream.hpp"

namespace cityvc {

/// The fewest bytes that can hold `count` values: one control byte per 128.
constexpr size_t least_encoded_size(size_t count) { return (count + 127) / 128; }

/// T is u8, u16, u32, u64 or float. Signed arrays have the bytes of their unsigned twins.
template <class T>
void decode_array(StreamReader& in, std::span<T> values);

/// Groups runs as the game's writer does, so that the same integers give the same bytes.
/// Floats are stored as rounded differences and may come back a rounding step away.
template <class T>
void encode_array(StreamWriter& out, std::span<const T> values);

}  // namespace cityvc
