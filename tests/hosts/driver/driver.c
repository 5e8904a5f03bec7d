/* A Vulkan driver that forwards to lavapipe, calls itself a hardware GPU, and fails on request.
 *
 *   MOCK_LAVAPIPE  the library to forward to
 *   MOCK_FUNCTION  the function that fails, such as vkQueueSubmit
 *   MOCK_TRIGGER   a file; calls of that function count once it exists
 *   MOCK_CALL      the first of them that fails, from 1
 *   MOCK_RESULT    its VkResult, which may be 0 for work that is taken and never done; or "hang";
 *                  or "half", for a dispatch of half its workgroups
 *   MOCK_SMALL     if set, the limits on buffers and images are small
 *   MOCK_SOFTWARE  if set, it admits to being software
 *
 * It ends the process if it is called from two threads, after its exit handler has run, or for debugging. */
#include <dlfcn.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <vulkan/vk_icd.h>

/* Every function that is wrapped so takes at most six integers or pointers, and returns a VkResult. */
typedef VkResult (*forwarded)(uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t);

static forwarded real_failing, real_begin, real_counter;
static PFN_vkCreateInstance real_create_instance;
static PFN_vkGetDeviceProcAddr real_device_function;
static PFN_vkGetPhysicalDeviceProperties real_properties;
static PFN_vkGetPhysicalDeviceProperties2 real_properties2;
static atomic_bool torn_down;

static void require(bool holds, const char *otherwise) {
    if (holds) return;
    (void)fprintf(stderr, "mock driver: %s\n", otherwise);
    abort();
}

static const char *setting(const char *name) {
    const char *value = getenv(name);
    return value ? value : "";
}

static void *lavapipe(const char *name) {
    void *library = dlopen(setting("MOCK_LAVAPIPE"), RTLD_NOW);
    require(library != NULL, "there is no lavapipe");
    return dlsym(library, name);
}

static void tear_down(void) {
    torn_down = true;
    usleep(20000);
}

static void check_caller(void) {
    static _Atomic pthread_t owner;
    pthread_t first = 0;
    if (atomic_compare_exchange_strong(&owner, &first, pthread_self())) {
        require(atexit(tear_down) == 0, "atexit failed"); /* Late, as a driver does that sets up on first use. */
    } else {
        require(pthread_equal(first, pthread_self()), "called from a second thread");
    }
    require(!torn_down, "called after its exit handler");
}

static VkResult begin(uintptr_t a, uintptr_t b, uintptr_t c, uintptr_t d, uintptr_t e, uintptr_t f) {
    check_caller();
    return real_begin(a, b, c, d, e, f);
}

static VkResult counter(uintptr_t a, uintptr_t b, uintptr_t c, uintptr_t d, uintptr_t e, uintptr_t f) {
    check_caller();
    return real_counter(a, b, c, d, e, f);
}

static VkResult failing(uintptr_t a, uintptr_t b, uintptr_t c, uintptr_t d, uintptr_t e, uintptr_t f) {
    static long calls;
    if (access(setting("MOCK_TRIGGER"), F_OK) != 0 || ++calls < strtol(setting("MOCK_CALL"), NULL, 10)) return real_failing(a, b, c, d, e, f);
    while (strcmp(setting("MOCK_RESULT"), "hang") == 0) pause();
    if (strcmp(setting("MOCK_RESULT"), "half") == 0) return real_failing(a, ((uint32_t)b + 1) / 2, c, d, e, f);
    return (VkResult)strtol(setting("MOCK_RESULT"), NULL, 10);
}

/* wgpu asks for it when the flags of its descriptor are rubbish. */
static VkResult create_instance(const VkInstanceCreateInfo *info, const VkAllocationCallbacks *allocator, VkInstance *instance) {
    for (uint32_t i = 0; i < info->enabledExtensionCount; ++i) {
        require(strcmp(info->ppEnabledExtensionNames[i], VK_EXT_DEBUG_UTILS_EXTENSION_NAME) != 0, "asked to debug");
    }
    return real_create_instance(info, allocator, instance);
}

static void disguise(VkPhysicalDeviceProperties *properties) {
    if (!getenv("MOCK_SOFTWARE")) properties->deviceType = VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
    if (!getenv("MOCK_SMALL")) return;
    properties->limits.maxStorageBufferRange = 1 << 20;
    properties->limits.maxImageDimension2D = 8192;
}

static void properties(VkPhysicalDevice device, VkPhysicalDeviceProperties *to) {
    real_properties(device, to);
    disguise(to);
}

static void properties2(VkPhysicalDevice device, VkPhysicalDeviceProperties2 *to) {
    real_properties2(device, to);
    disguise(&to->properties);
}

/* With or without the suffix of the extension that it came from. */
static bool is(const char *name, const char *function) {
    const size_t length = strlen(function);
    return strncmp(name, function, length) == 0 && (name[length] == 0 || strcmp(name + length, "KHR") == 0);
}

static PFN_vkVoidFunction device_function(VkDevice device, const char *name);

static PFN_vkVoidFunction wrap(const char *name, PFN_vkVoidFunction real) {
#define WRAP(function, wrapper) \
    if (real && is(name, function)) return real_##wrapper = (__typeof__(real_##wrapper))real, (PFN_vkVoidFunction)(wrapper)
    WRAP(setting("MOCK_FUNCTION"), failing);
    WRAP("vkCreateInstance", create_instance);
    WRAP("vkBeginCommandBuffer", begin);
    WRAP("vkGetSemaphoreCounterValue", counter);
    WRAP("vkGetDeviceProcAddr", device_function);
    WRAP("vkGetPhysicalDeviceProperties", properties);
    WRAP("vkGetPhysicalDeviceProperties2", properties2);
    return real;
}

static PFN_vkVoidFunction device_function(VkDevice device, const char *name) { return wrap(name, real_device_function(device, name)); }

PFN_vkVoidFunction vk_icdGetInstanceProcAddr(VkInstance instance, const char *name) {
    return wrap(name, ((PFN_vkGetInstanceProcAddr)lavapipe(__func__))(instance, name));
}

PFN_vkVoidFunction vk_icdGetPhysicalDeviceProcAddr(VkInstance instance, const char *name) {
    return wrap(name, ((PFN_vkGetInstanceProcAddr)lavapipe(__func__))(instance, name));
}

VkResult vk_icdNegotiateLoaderICDInterfaceVersion(uint32_t *version) {
    return ((PFN_vkNegotiateLoaderICDInterfaceVersion)lavapipe(__func__))(version);
}
