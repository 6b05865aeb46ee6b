# Runs inside Blender. The last argument is a JSON file that lists sources and outputs.
import json
import os
import sys

import bpy


def load(source):
    import numpy  # here, so that its absence is told for each file

    numpy.bool = bool  # which the add-ons of Blender 3.4 use, and its NumPy may lack
    kind = os.path.splitext(source)[1].lower()
    if kind == ".blend":
        bpy.ops.wm.open_mainfile(filepath=source, load_ui=False, use_scripts=False)
        return
    bpy.ops.wm.read_factory_settings(use_empty=True)
    if kind == ".fbx":
        bpy.ops.import_scene.fbx(filepath=source)
    else:
        bpy.ops.wm.collada_import(filepath=source, import_units=True)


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


def export(output):
    wanted = dict(export_format="GLB", export_apply=True, export_extras=True, export_lights=True, export_cameras=True, use_renderable=True)
    known = bpy.ops.export_scene.gltf.get_rna_type().properties.keys()
    bpy.ops.export_scene.gltf(filepath=output, **{name: value for name, value in wanted.items() if name in known})


with open(sys.argv[-1], encoding="utf-8") as listing:
    jobs = json.load(listing)
for job in jobs:
    failure = ""
    try:
        load(job["source"])
        with open(job["output"] + ".json", "w", encoding="utf-8") as files:
            json.dump(image_files(os.path.dirname(job["source"])), files)
        export(job["output"])
    except Exception as error:
        lines = [line for line in str(error).splitlines() if line.strip() and not line.startswith("Location:")]
        failure = lines[-1] if lines else type(error).__name__
    print("\nplinth-converted:" + failure, flush=True)
