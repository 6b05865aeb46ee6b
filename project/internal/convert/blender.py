# Runs inside Blender. The last argument is a JSON file that lists sources and outputs.
import json
import os
import re
import sys

import bpy
import numpy

numpy.bool = bool  # which the add-ons of Blender 3.4 use, and its NumPy may lack
def load(source, animated=True):
    kind = os.path.splitext(source)[1].lower()
    if kind == ".blend":
        bpy.ops.wm.open_mainfile(filepath=source, load_ui=False, use_scripts=False)
        return
    bpy.ops.wm.read_factory_settings(use_empty=True)
    if kind == ".fbx":
        bpy.ops.import_scene.fbx(filepath=source, use_anim=animated)
    else:
        bpy.ops.wm.collada_import(filepath=source, import_units=True)


def choose_alpha_modes():
    """Blender blends every FBX material whose texture could have alpha, and a kit's would then neither sort nor cast shadows."""
    for material in bpy.data.materials:
        for node in material.node_tree.nodes if material.node_tree else []:
            if node.type != "BSDF_PRINCIPLED":
                continue
            alpha, links = node.inputs["Alpha"], material.node_tree.links
            color, mask = (next((link.from_node for link in socket.links if getattr(link.from_node, "image", None)), None) for socket in (node.inputs["Base Color"], alpha))
            if color and mask and color.image.filepath == mask.image.filepath:
                pixels = numpy.empty(len(color.image.pixels), numpy.float32)
                color.image.pixels.foreach_get(pixels)
                levels = pixels[3::4]
                links.remove(alpha.links[0])
                if (levels < 1).any():
                    links.new(color.outputs["Alpha"], alpha)
                    material.blend_method = "BLEND" if ((levels > 0.05) & (levels < 0.95)).mean() > 0.1 else "CLIP"
            if not alpha.links and alpha.default_value in (0, 1):  # old exporters write 0 for opaque
                alpha.default_value, material.blend_method = 1, "OPAQUE"


def image_files(folder):
    """Names each image that is a file of its own so that the export can be told from it, and returns their paths."""
    paths = {}
    for image in list(bpy.data.images):
        if image.source != "FILE" or image.packed_file or not image.filepath:
            continue
        path = bpy.path.abspath(image.filepath, library=image.library)
        try:
            written = os.path.relpath(path, folder) if os.path.exists(path) else path
        except ValueError:  # it is on another drive
            written = path
        if not os.path.exists(path):  # the exporter would drop it, and Plinth says that it is missing
            image.source = "GENERATED"
            image.generated_width = image.generated_height = 1
        name = "plinth%d" % len(paths)
        image.pack()
        image.name, image.filepath_raw = name, name + os.path.splitext(path)[1]
        paths[name] = written.replace("\\", "/")
    return paths


def stash_actions(from_fbx):
    """Puts each action on a track, since the exporter takes only those that are in use, and makes one clip of the tracks that share a name."""
    owners = list(bpy.data.objects) + list(bpy.data.shape_keys)
    armatures = [o for o in bpy.data.objects if o.type == "ARMATURE"]
    for action in bpy.data.actions:
        if from_fbx:  # named OWNER|TAKE|LAYER
            name, _, take = action.name.partition("|")
            owner = next((o for o in owners if o.name == name), None)
            take = re.sub(r"\|(Base ?Layer|Layer ?\d*)$", "", take).split("|")[-1]
        else:
            poses = len(armatures) == 1 and any(c.data_path.startswith("pose.bones") for c in getattr(action, "fcurves", []))
            owner, take = armatures[0] if poses else None, action.name
        if owner is None:
            continue
        data = owner.animation_data or owner.animation_data_create()
        if data.action == action:
            data.action = None
        if not any(strip.action == action for track in data.nla_tracks for strip in track.strips):
            track = data.nla_tracks.new()
            track.name = take or action.name
            track.strips.new(track.name, int(action.frame_range[0]), action)


def export(output, **more):
    wanted = dict(more, export_format="GLB", export_apply=True, export_extras=True, export_lights=True, export_cameras=True, use_renderable=True)
    known = bpy.ops.export_scene.gltf.get_rna_type().properties.keys()
    bpy.ops.export_scene.gltf(filepath=output, **{name: value for name, value in wanted.items() if name in known})


with open(sys.argv[-1], encoding="utf-8") as listing:
    jobs = json.load(listing)
for job in jobs:
    failure = ""
    try:
        load(job["source"])
        from_fbx = job["source"].lower().endswith(".fbx")
        if from_fbx:
            choose_alpha_modes()
        with open(job["output"] + ".json", "w", encoding="utf-8") as files:
            json.dump(image_files(os.path.dirname(job["source"])), files)
        stash_actions(from_fbx)
        export(job["output"])
        if from_fbx and (bpy.data.armatures or bpy.data.actions):  # that has the bind pose, or some frame
            load(job["source"], animated=False)
            export(job["output"] + ".rest.glb", export_current_frame=True, export_rest_position_armature=False, export_materials="NONE")
    except Exception as error:
        lines = [line for line in str(error).splitlines() if line.strip() and not line.startswith("Location:")]
        failure = lines[-1] if lines else type(error).__name__
    print("\nplinth-converted:" + failure, flush=True)
