/* Loaded into each process under test. It sits below Python, since native libraries make their own connections.
   Whatever is not for 127.0.0.1 or ::1 is noted in the file $GUARD_LOG and refused, look-ups of names included. */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <dlfcn.h>
#include <errno.h>
#include <netdb.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REAL(name) ((__typeof__(name) *)dlsym(RTLD_NEXT, #name))

static int refuses(const char *host) {
    if (!host || !strcmp(host, "127.0.0.1") || !strcmp(host, "::1") || !strcmp(host, "localhost")) return 0;
    FILE *log = fopen(getenv("GUARD_LOG"), "a");
    if (!log) abort();
    fprintf(log, "%s\n", host);
    fclose(log);
    errno = ENETUNREACH;
    return 1;
}

static int refuses_address(const struct sockaddr *to) {
    char host[INET6_ADDRSTRLEN];
    if (!to || (to->sa_family != AF_INET && to->sa_family != AF_INET6)) return 0;
    const void *address = &((const struct sockaddr_in *)to)->sin_addr;
    if (to->sa_family == AF_INET6) address = &((const struct sockaddr_in6 *)to)->sin6_addr;
    return refuses(inet_ntop(to->sa_family, address, host, sizeof host));
}

int connect(int socket, const struct sockaddr *to, socklen_t size) {
    return refuses_address(to) ? -1 : REAL(connect)(socket, to, size);
}

ssize_t sendto(int socket, const void *data, size_t length, int flags, const struct sockaddr *to, socklen_t size) {
    return refuses_address(to) ? -1 : REAL(sendto)(socket, data, length, flags, to, size);
}

ssize_t sendmsg(int socket, const struct msghdr *message, int flags) {
    return refuses_address(message->msg_name) ? -1 : REAL(sendmsg)(socket, message, flags);
}

int getaddrinfo(const char *host, const char *service, const struct addrinfo *hints, struct addrinfo **found) {
    return refuses(host) ? EAI_FAIL : REAL(getaddrinfo)(host, service, hints, found);
}

struct hostent *gethostbyname(const char *host) { return refuses(host) ? NULL : REAL(gethostbyname)(host); }
