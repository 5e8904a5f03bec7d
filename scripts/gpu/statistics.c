/* Usage: statistics FILE.spv
 * Compiles a compute shader on the first Vulkan device, and prints the driver's statistics as NAME=VALUE lines.
 * It runs nothing, so the device may be make-believe. */
#include <stdio.h>
#include <stdlib.h>
#include <vulkan/vulkan.h>

#define CHECK(call) require((call) >= VK_SUCCESS, #call)

enum { MAX_WORDS = 1 << 20, MAX_SETS = 4, MAX_BINDINGS = 64, MAX_STATISTICS = 64 };

/* SPIR-V's own numbers. */
enum { MAGIC = 0x07230203, HEADER_WORDS = 5, IMAGE_IS_STORAGE = 2 };
enum { OP_ENTRY_POINT = 15, OP_VARIABLE = 59, OP_DECORATE = 71 };
enum { OP_TYPE_IMAGE = 25, OP_TYPE_SAMPLER = 26, OP_TYPE_POINTER = 32 };
enum { DECORATION_BINDING = 33, DECORATION_SET = 34 };
enum { CLASS_UNIFORM_CONSTANT = 0, CLASS_UNIFORM = 2, CLASS_STORAGE_BUFFER = 12 };

typedef struct {
    uint32_t code[MAX_WORDS];
    size_t words;
    const char *entry;
    VkDescriptorSetLayoutBinding bindings[MAX_SETS][MAX_BINDINGS];
    uint32_t binding_counts[MAX_SETS];
} Shader;

/* What is known of one SPIR-V id. */
typedef struct {
    uint32_t set, binding;
    VkDescriptorType opaque_type; /* Of an image or a sampler, and of a pointer to one. */
} Id;

static void require(int holds, const char *what) {
    if (holds) return;
    (void)fprintf(stderr, "statistics: failed: %s\n", what);
    exit(1);
}

static void add_binding(Shader *shader, Id variable, VkDescriptorType type) {
    require(variable.set < MAX_SETS && shader->binding_counts[variable.set] < MAX_BINDINGS, "too many bindings");
    shader->bindings[variable.set][shader->binding_counts[variable.set]++] = (VkDescriptorSetLayoutBinding){
        .binding = variable.binding,
        .descriptorType = type,
        .descriptorCount = 1,
        .stageFlags = VK_SHADER_STAGE_COMPUTE_BIT,
    };
}

/* Reads the entry point and the bindings from the code, in which everything is declared before its use. */
static void reflect(Shader *shader) {
    Id *ids = calloc(shader->code[3], sizeof *ids);
    for (const uint32_t *op = shader->code + HEADER_WORDS; op < shader->code + shader->words; op += op[0] >> 16) {
        require(op[0] >> 16 != 0, "reading SPIR-V");
        switch (op[0] & 0xffff) {
        case OP_ENTRY_POINT:
            shader->entry = (const char *)&op[3];
            break;
        case OP_DECORATE:
            if (op[2] == DECORATION_SET) ids[op[1]].set = op[3];
            if (op[2] == DECORATION_BINDING) ids[op[1]].binding = op[3];
            break;
        case OP_TYPE_IMAGE:
            ids[op[1]].opaque_type =
                op[7] == IMAGE_IS_STORAGE ? VK_DESCRIPTOR_TYPE_STORAGE_IMAGE : VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE;
            break;
        case OP_TYPE_SAMPLER:
            ids[op[1]].opaque_type = VK_DESCRIPTOR_TYPE_SAMPLER;
            break;
        case OP_TYPE_POINTER:
            ids[op[1]].opaque_type = ids[op[3]].opaque_type;
            break;
        case OP_VARIABLE:
            if (op[3] == CLASS_UNIFORM_CONSTANT) add_binding(shader, ids[op[2]], ids[op[1]].opaque_type);
            if (op[3] == CLASS_UNIFORM) add_binding(shader, ids[op[2]], VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER);
            if (op[3] == CLASS_STORAGE_BUFFER) add_binding(shader, ids[op[2]], VK_DESCRIPTOR_TYPE_STORAGE_BUFFER);
            break;
        }
    }
    free(ids);
}

static void load(Shader *shader, const char *path) {
    FILE *file = fopen(path, "rb");
    require(file != NULL, path);
    shader->words = fread(shader->code, sizeof *shader->code, MAX_WORDS, file);
    require(feof(file) && shader->code[0] == MAGIC, "reading SPIR-V");
    (void)fclose(file);
    reflect(shader);
}

static VkDevice open_device(void) {
    const VkApplicationInfo application = {VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_2};
    const VkInstanceCreateInfo instance_info = {VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
    VkInstance instance;
    CHECK(vkCreateInstance(&instance_info, NULL, &instance));
    VkPhysicalDevice chip;
    uint32_t count = 1;
    CHECK(vkEnumeratePhysicalDevices(instance, &count, &chip));
    require(count == 1, "finding a device");

    const VkPhysicalDevicePipelineExecutablePropertiesFeaturesKHR statistics = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PIPELINE_EXECUTABLE_PROPERTIES_FEATURES_KHR,
        .pipelineExecutableInfo = VK_TRUE,
    };
    const VkDeviceQueueCreateInfo queue = {
        VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
        .queueCount = 1,
        .pQueuePriorities = &(float){1},
    };
    const VkDeviceCreateInfo device_info = {
        VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        .pNext = &statistics,
        .queueCreateInfoCount = 1,
        .pQueueCreateInfos = &queue,
        .enabledExtensionCount = 1,
        .ppEnabledExtensionNames = &(const char *){VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME},
        .pEnabledFeatures = &(VkPhysicalDeviceFeatures){.robustBufferAccess = VK_TRUE}, /* As wgpu has it. */
    };
    VkDevice device;
    CHECK(vkCreateDevice(chip, &device_info, NULL, &device));
    return device;
}

static VkPipelineLayout make_layout(VkDevice device, const Shader *shader) {
    VkDescriptorSetLayout sets[MAX_SETS];
    for (int set = 0; set < MAX_SETS; ++set) {
        const VkDescriptorSetLayoutCreateInfo set_info = {
            VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
            .bindingCount = shader->binding_counts[set],
            .pBindings = shader->bindings[set],
        };
        CHECK(vkCreateDescriptorSetLayout(device, &set_info, NULL, &sets[set]));
    }
    const VkPipelineLayoutCreateInfo layout_info = {
        VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = MAX_SETS,
        .pSetLayouts = sets,
    };
    VkPipelineLayout layout;
    CHECK(vkCreatePipelineLayout(device, &layout_info, NULL, &layout));
    return layout;
}

static VkPipeline compile(VkDevice device, const Shader *shader) {
    const VkShaderModuleCreateInfo module_info = {
        VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
        .codeSize = shader->words * sizeof *shader->code,
        .pCode = shader->code,
    };
    VkShaderModule module;
    CHECK(vkCreateShaderModule(device, &module_info, NULL, &module));
    const VkComputePipelineCreateInfo pipeline_info = {
        VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .flags = VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR,
        .stage = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                  .module = module, .pName = shader->entry},
        .layout = make_layout(device, shader),
    };
    VkPipeline pipeline;
    CHECK(vkCreateComputePipelines(device, VK_NULL_HANDLE, 1, &pipeline_info, NULL, &pipeline));
    return pipeline;
}

static double value_of(const VkPipelineExecutableStatisticKHR *statistic) {
    switch (statistic->format) {
    case VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_BOOL32_KHR:
        return statistic->value.b32;
    case VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_FLOAT64_KHR:
        return statistic->value.f64;
    default:
        return (double)statistic->value.i64;
    }
}

static void print_statistics(VkDevice device, VkPipeline pipeline) {
    const PFN_vkGetPipelineExecutableStatisticsKHR get_statistics =
        (PFN_vkGetPipelineExecutableStatisticsKHR)vkGetDeviceProcAddr(device, "vkGetPipelineExecutableStatisticsKHR");
    VkPipelineExecutableStatisticKHR statistics[MAX_STATISTICS];
    uint32_t count = MAX_STATISTICS;
    for (uint32_t i = 0; i < count; ++i) {
        statistics[i] = (VkPipelineExecutableStatisticKHR){.sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_STATISTIC_KHR};
    }
    const VkPipelineExecutableInfoKHR executable = {VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INFO_KHR, .pipeline = pipeline};
    CHECK(get_statistics(device, &executable, &count, statistics));
    for (uint32_t i = 0; i < count; ++i) printf("%s=%.0f\n", statistics[i].name, value_of(&statistics[i]));
}

int main(int argc, char **argv) {
    static Shader shader;
    require(argc == 2, "usage: statistics FILE.spv");
    load(&shader, argv[1]);
    const VkDevice device = open_device();
    print_statistics(device, compile(device, &shader));
    (void)fflush(stdout);
    _Exit(0); /* A make-believe device is not worth closing. */
}
