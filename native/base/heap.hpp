#pragma once

namespace cityvc {

/// Sets up the allocator for a short-lived process that decodes saves. It affects the whole process, so only
/// a program's `main` may call it, never the library.
void tune_heap();

}  // namespace cityvc
