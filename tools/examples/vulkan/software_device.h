// Runs compute shaders on Mesa's software Vulkan driver.

#ifndef TOOLS_EXAMPLES_VULKAN_SOFTWARE_DEVICE_H_
#define TOOLS_EXAMPLES_VULKAN_SOFTWARE_DEVICE_H_

#include <vulkan/vulkan.h>

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "cfg/testing/shader_calls.h"

namespace cfgkit::testing {

// A Vulkan call that fails ends the program, with a message.
class SoftwareDevice {
 public:
  SoftwareDevice();
  ~SoftwareDevice();
  SoftwareDevice(const SoftwareDevice&) = delete;
  SoftwareDevice& operator=(const SoftwareDevice&) = delete;

  uint32_t subgroup_size() const { return subgroup_size_; }

  // Runs one work group, with the buffers bound in set 0. Returns what they then hold.
  Buffers Run(std::span<const uint32_t> spirv, const std::string& entry_point, Buffers buffers);

 private:
  struct MappedBuffer {
    VkBuffer buffer;
    VkDeviceMemory memory;
    void* words;
  };

  MappedBuffer Upload(std::span<const uint32_t> words);
  VkDescriptorSetLayout MakeSetLayout(uint32_t buffer_count);
  VkPipeline MakePipeline(std::span<const uint32_t> spirv, const std::string& entry_point,
                          VkPipelineLayout layout);
  VkDescriptorSet MakeSet(VkDescriptorSetLayout layout, std::span<const MappedBuffer> buffers);
  void Dispatch(VkPipeline pipeline, VkPipelineLayout layout, VkDescriptorSet set);

  VkInstance instance_ = nullptr;
  VkDevice device_ = nullptr;
  VkQueue queue_ = nullptr;
  VkCommandPool command_pool_ = VK_NULL_HANDLE;
  VkDescriptorPool descriptor_pool_ = VK_NULL_HANDLE;
  uint32_t subgroup_size_ = 0;
};

}  // namespace cfgkit::testing

#endif  // TOOLS_EXAMPLES_VULKAN_SOFTWARE_DEVICE_H_
