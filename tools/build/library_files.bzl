"""The library as files for other build systems: one static archive, and its list of headers."""

load("@rules_cc//cc/common:cc_info.bzl", "CcInfo")

def _library_files_impl(ctx):
    objects = depset([
        object_file
        for dep in ctx.attr.deps
        for linker_input in dep[CcInfo].linking_context.linker_inputs.to_list()
        if linker_input.owner.workspace_name == ctx.label.workspace_name
        for library in linker_input.libraries
        for object_file in library.pic_objects or library.objects
    ])
    archive = ctx.actions.declare_file("lib%s.a" % ctx.attr.library_name)
    ctx.actions.run(
        executable = "ar",
        arguments = [ctx.actions.args().add("qcsD").add(archive).add_all(objects)],
        inputs = objects,
        outputs = [archive],
        use_default_shell_env = True,
    )

    header_list = ctx.actions.declare_file(ctx.attr.library_name + "_headers.txt")
    ctx.actions.write(header_list, "".join([
        header.short_path + "\n"
        for dep in ctx.attr.deps
        for header in dep[CcInfo].compilation_context.direct_public_headers
    ]))
    return [DefaultInfo(files = depset([archive, header_list]))]

library_files = rule(
    implementation = _library_files_impl,
    attrs = {
        "deps": attr.label_list(providers = [CcInfo], doc = "The public libraries."),
        "library_name": attr.string(doc = "NAME in libNAME.a and NAME_headers.txt."),
    },
)
