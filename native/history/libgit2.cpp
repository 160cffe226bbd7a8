#include "history/libgit2.hpp"

#include <mutex>

#include "base/error.hpp"

// Debian's libgit2 calls Kerberos, which has no static archive, and only when it is given "default"
// credentials. We never give those. These definitions answer GSS_S_UNAVAILABLE and keep six shared libraries
// out of every start.
extern "C" {
void* GSS_C_NT_HOSTBASED_SERVICE = nullptr;
#define CITYVC_WITHOUT(function) \
  unsigned function() { return 16U << 16; }
CITYVC_WITHOUT(gss_delete_sec_context)
CITYVC_WITHOUT(gss_display_status)
CITYVC_WITHOUT(gss_import_name)
CITYVC_WITHOUT(gss_indicate_mechs)
CITYVC_WITHOUT(gss_init_sec_context)
CITYVC_WITHOUT(gss_release_buffer)
CITYVC_WITHOUT(gss_release_name)
CITYVC_WITHOUT(gss_release_oid_set)
}

// git_libgit2_init parses every certificate of the system, which is a seventh of a commit's work. The linker
// (--wrap) sends libgit2's calls here, so that it happens before the first TLS connection instead.
struct git_stream;
extern "C" {
int __real_git_mbedtls_stream_global_init();
int __real_git_mbedtls_stream_new(git_stream** out, const char* host, const char* port);
int __real_git_mbedtls_stream_wrap(git_stream** out, git_stream* in, const char* host);
int __real_git_mbedtls__set_cert_location(const char* file, const char* folder);

static bool start_tls() {
  static const bool started = __real_git_mbedtls_stream_global_init() == 0;
  return started;
}
int __wrap_git_mbedtls_stream_global_init() { return 0; }
int __wrap_git_mbedtls_stream_new(git_stream** out, const char* host, const char* port) {
  return start_tls() ? __real_git_mbedtls_stream_new(out, host, port) : -1;
}
int __wrap_git_mbedtls_stream_wrap(git_stream** out, git_stream* in, const char* host) {
  return start_tls() ? __real_git_mbedtls_stream_wrap(out, in, host) : -1;
}
int __wrap_git_mbedtls__set_cert_location(const char* file, const char* folder) {
  return start_tls() ? __real_git_mbedtls__set_cert_location(file, folder) : -1;
}
}

namespace cityvc {

void start_libgit2() {
  static std::once_flag once;
  std::call_once(once, [] {
    check_git(git_libgit2_init(), "libgit2");
    check_git(git_libgit2_opts(GIT_OPT_ENABLE_FSYNC_GITDIR, 1), "libgit2");
    // Its hashing would double the time of a restore, which checks the whole file's SHA-256 instead.
    check_git(git_libgit2_opts(GIT_OPT_ENABLE_STRICT_HASH_VERIFICATION, 0), "libgit2");
  });
}

void check_git(int result, std::string_view folder) {
  if (result >= 0) return;
  const git_error* error = git_error_last();
  const std::string_view cause = error != nullptr ? error->message : "libgit2 gave no cause";
  for (const int kind : {GIT_ERROR_ODB, GIT_ERROR_ZLIB, GIT_ERROR_OBJECT, GIT_ERROR_TREE}) {
    if (error == nullptr || error->klass != kind) continue;
    fail(ErrorCode::damaged, "{}: the history is damaged: {}. Use another copy of it", folder, cause);
  }
  fail(ErrorCode::io, "{}: {}", folder, cause);
}

}  // namespace cityvc
