#include "tools/examples/vulkan/software_device.h"

#include <cstdlib>
#include <cstring>
#include <iostream>

namespace cfgkit::testing {
namespace {

// The driver has one family of queues, and one type of memory, which the host can see.
constexpr uint32_t kQueueFamily = 0;
constexpr uint32_t kMemoryType = 0;
constexpr uint32_t kMostBuffers = 8;

void Require(VkResult result, const char* what) {
  if (result == VK_SUCCESS) return;
  std::cerr << "Vulkan cannot " << what << ": error " << result << "\n";
  std::abort();
}

template <typename Info>
Info Blank(VkStructureType type) {
  Info info = {};
  info.sType = type;
  return info;
}

VkPhysicalDevice FindSoftwareDriver(VkInstance instance) {
  uint32_t count = 0;
  Require(vkEnumeratePhysicalDevices(instance, &count, nullptr), "count its devices");
  std::vector<VkPhysicalDevice> devices(count);
  Require(vkEnumeratePhysicalDevices(instance, &count, devices.data()), "list its devices");
  for (VkPhysicalDevice device : devices) {
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(device, &properties);
    if (properties.vendorID == VK_VENDOR_ID_MESA) return device;
  }
  Require(VK_ERROR_INCOMPATIBLE_DRIVER, "find the driver of Debian's mesa-vulkan-drivers");
  return nullptr;
}

uint32_t SubgroupSizeOf(VkPhysicalDevice device) {
  auto subgroups = Blank<VkPhysicalDeviceSubgroupProperties>(
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES);
  auto all = Blank<VkPhysicalDeviceProperties2>(VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2);
  all.pNext = &subgroups;
  vkGetPhysicalDeviceProperties2(device, &all);
  return subgroups.subgroupSize;
}

}  // namespace

SoftwareDevice::SoftwareDevice() {
  auto application = Blank<VkApplicationInfo>(VK_STRUCTURE_TYPE_APPLICATION_INFO);
  application.apiVersion = VK_API_VERSION_1_1;
  auto instance = Blank<VkInstanceCreateInfo>(VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO);
  instance.pApplicationInfo = &application;
  Require(vkCreateInstance(&instance, nullptr, &instance_), "start");
  VkPhysicalDevice driver = FindSoftwareDriver(instance_);
  subgroup_size_ = SubgroupSizeOf(driver);

  const float priority = 1;
  auto queue = Blank<VkDeviceQueueCreateInfo>(VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO);
  queue.queueFamilyIndex = kQueueFamily;
  queue.queueCount = 1;
  queue.pQueuePriorities = &priority;
  auto device = Blank<VkDeviceCreateInfo>(VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO);
  device.queueCreateInfoCount = 1;
  device.pQueueCreateInfos = &queue;
  Require(vkCreateDevice(driver, &device, nullptr, &device_), "open the device");
  vkGetDeviceQueue(device_, kQueueFamily, 0, &queue_);

  auto commands = Blank<VkCommandPoolCreateInfo>(VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO);
  commands.queueFamilyIndex = kQueueFamily;
  Require(vkCreateCommandPool(device_, &commands, nullptr, &command_pool_), "make a command pool");
  const VkDescriptorPoolSize size = {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, kMostBuffers};
  auto pool = Blank<VkDescriptorPoolCreateInfo>(VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO);
  pool.maxSets = 1;
  pool.poolSizeCount = 1;
  pool.pPoolSizes = &size;
  Require(vkCreateDescriptorPool(device_, &pool, nullptr, &descriptor_pool_), "make a pool");
}

SoftwareDevice::~SoftwareDevice() {
  vkDestroyDescriptorPool(device_, descriptor_pool_, nullptr);
  vkDestroyCommandPool(device_, command_pool_, nullptr);
  vkDestroyDevice(device_, nullptr);
  vkDestroyInstance(instance_, nullptr);
}

SoftwareDevice::MappedBuffer SoftwareDevice::Upload(std::span<const uint32_t> words) {
  MappedBuffer made = {};
  auto buffer = Blank<VkBufferCreateInfo>(VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO);
  buffer.size = words.size_bytes();
  buffer.usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
  Require(vkCreateBuffer(device_, &buffer, nullptr, &made.buffer), "make a buffer");
  VkMemoryRequirements needs;
  vkGetBufferMemoryRequirements(device_, made.buffer, &needs);
  auto memory = Blank<VkMemoryAllocateInfo>(VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO);
  memory.allocationSize = needs.size;
  memory.memoryTypeIndex = kMemoryType;
  Require(vkAllocateMemory(device_, &memory, nullptr, &made.memory), "allocate");
  Require(vkBindBufferMemory(device_, made.buffer, made.memory, 0), "bind memory");
  Require(vkMapMemory(device_, made.memory, 0, VK_WHOLE_SIZE, 0, &made.words), "map memory");
  std::memcpy(made.words, words.data(), words.size_bytes());
  return made;
}

VkDescriptorSetLayout SoftwareDevice::MakeSetLayout(uint32_t buffer_count) {
  std::vector<VkDescriptorSetLayoutBinding> bindings(buffer_count);
  for (uint32_t binding = 0; binding < buffer_count; ++binding) {
    bindings[binding] = {binding, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1, VK_SHADER_STAGE_COMPUTE_BIT,
                         nullptr};
  }
  auto info =
      Blank<VkDescriptorSetLayoutCreateInfo>(VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO);
  info.bindingCount = buffer_count;
  info.pBindings = bindings.data();
  VkDescriptorSetLayout layout = VK_NULL_HANDLE;
  Require(vkCreateDescriptorSetLayout(device_, &info, nullptr, &layout), "lay out a set");
  return layout;
}

VkPipeline SoftwareDevice::MakePipeline(std::span<const uint32_t> spirv,
                                        const std::string& entry_point, VkPipelineLayout layout) {
  auto code = Blank<VkShaderModuleCreateInfo>(VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO);
  code.codeSize = spirv.size_bytes();
  code.pCode = spirv.data();
  auto info = Blank<VkComputePipelineCreateInfo>(VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO);
  info.stage.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO;
  info.stage.stage = VK_SHADER_STAGE_COMPUTE_BIT;
  info.stage.pName = entry_point.c_str();
  info.layout = layout;
  Require(vkCreateShaderModule(device_, &code, nullptr, &info.stage.module), "read the shader");
  VkPipeline pipeline = VK_NULL_HANDLE;
  Require(vkCreateComputePipelines(device_, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline),
          "compile the shader");
  vkDestroyShaderModule(device_, info.stage.module, nullptr);
  return pipeline;
}

VkDescriptorSet SoftwareDevice::MakeSet(VkDescriptorSetLayout layout,
                                        std::span<const MappedBuffer> buffers) {
  auto info = Blank<VkDescriptorSetAllocateInfo>(VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO);
  info.descriptorPool = descriptor_pool_;
  info.descriptorSetCount = 1;
  info.pSetLayouts = &layout;
  VkDescriptorSet set = VK_NULL_HANDLE;
  Require(vkAllocateDescriptorSets(device_, &info, &set), "make a set");
  for (uint32_t binding = 0; binding < buffers.size(); ++binding) {
    const VkDescriptorBufferInfo whole = {buffers[binding].buffer, 0, VK_WHOLE_SIZE};
    auto write = Blank<VkWriteDescriptorSet>(VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET);
    write.dstSet = set;
    write.dstBinding = binding;
    write.descriptorCount = 1;
    write.descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    write.pBufferInfo = &whole;
    vkUpdateDescriptorSets(device_, 1, &write, 0, nullptr);
  }
  return set;
}

void SoftwareDevice::Dispatch(VkPipeline pipeline, VkPipelineLayout layout, VkDescriptorSet set) {
  auto info = Blank<VkCommandBufferAllocateInfo>(VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO);
  info.commandPool = command_pool_;
  info.commandBufferCount = 1;
  VkCommandBuffer commands = nullptr;
  Require(vkAllocateCommandBuffers(device_, &info, &commands), "make a command buffer");
  const auto begin = Blank<VkCommandBufferBeginInfo>(VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO);
  Require(vkBeginCommandBuffer(commands, &begin), "record commands");
  vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
  vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout, 0, 1, &set, 0, nullptr);
  vkCmdDispatch(commands, 1, 1, 1);
  auto barrier = Blank<VkMemoryBarrier>(VK_STRUCTURE_TYPE_MEMORY_BARRIER);
  barrier.srcAccessMask = VK_ACCESS_SHADER_WRITE_BIT;
  barrier.dstAccessMask = VK_ACCESS_HOST_READ_BIT;
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_PIPELINE_STAGE_HOST_BIT,
                       0, 1, &barrier, 0, nullptr, 0, nullptr);
  Require(vkEndCommandBuffer(commands), "record commands");
  auto submit = Blank<VkSubmitInfo>(VK_STRUCTURE_TYPE_SUBMIT_INFO);
  submit.commandBufferCount = 1;
  submit.pCommandBuffers = &commands;
  Require(vkQueueSubmit(queue_, 1, &submit, VK_NULL_HANDLE), "start the shader");
  Require(vkQueueWaitIdle(queue_), "finish the shader");
  vkFreeCommandBuffers(device_, command_pool_, 1, &commands);
}

Buffers SoftwareDevice::Run(std::span<const uint32_t> spirv, const std::string& entry_point,
                            Buffers buffers) {
  std::vector<MappedBuffer> mapped(buffers.size());
  for (size_t index = 0; index < buffers.size(); ++index) mapped[index] = Upload(buffers[index]);
  VkDescriptorSetLayout set_layout = MakeSetLayout(buffers.size());
  auto info = Blank<VkPipelineLayoutCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO);
  info.setLayoutCount = 1;
  info.pSetLayouts = &set_layout;
  VkPipelineLayout layout = VK_NULL_HANDLE;
  Require(vkCreatePipelineLayout(device_, &info, nullptr, &layout), "lay out a pipeline");
  VkPipeline pipeline = MakePipeline(spirv, entry_point, layout);

  Dispatch(pipeline, layout, MakeSet(set_layout, mapped));

  for (size_t index = 0; index < buffers.size(); ++index) {
    std::memcpy(buffers[index].data(), mapped[index].words, std::span(buffers[index]).size_bytes());
    vkDestroyBuffer(device_, mapped[index].buffer, nullptr);
    vkFreeMemory(device_, mapped[index].memory, nullptr);
  }
  Require(vkResetDescriptorPool(device_, descriptor_pool_, 0), "free a set");
  vkDestroyPipeline(device_, pipeline, nullptr);
  vkDestroyPipelineLayout(device_, layout, nullptr);
  vkDestroyDescriptorSetLayout(device_, set_layout, nullptr);
  return buffers;
}

}  // namespace cfgkit::testing
