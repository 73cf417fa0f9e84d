"""Draws a row of models on a map, through ctypes. Usage: portrait.py LIBHIGHGROUND_C MAP MODEL"""

import sys
from ctypes import CDLL, Structure, byref, c_char_p, c_double, c_float, c_int32, c_size_t, c_uint32, c_uint64, c_void_p


class Handle(Structure):
    """Any of hg_renderer, hg_scene and the other objects."""

    _fields_ = [("id", c_uint64)]


class Id(Structure):
    """Any of hg_model_id, hg_unit_id and the other things in a scene."""

    _fields_ = [("index", c_uint32), ("generation", c_uint32)]


class MapPoint(Structure):
    _fields_ = [("x", c_double), ("z", c_double)]


class Position(Structure):
    _fields_ = [("x", c_double), ("y", c_double), ("z", c_double)]


class Bounds(Structure):
    _fields_ = [("low", Position), ("high", Position)]


class PropDesc(Structure):
    _fields_ = [("model", Id), ("position", Position), ("rotation", c_float * 4), ("scale", c_float)]


class Camera(Structure):
    _fields_ = [
        ("eye", Position),
        ("target", Position),
        ("fov_y", c_float),
        ("orthographic_size_m", c_float * 2),
        ("near_m", c_float),
        ("shadow_distance_m", c_float),
    ]


class Shot(Structure):
    _fields_ = [
        ("camera", Camera),
        ("time_s", c_double),
        ("width", c_int32),
        ("height", c_int32),
        ("settings", Handle),
        ("canvas", Handle),
        ("overlays", Handle),
        ("team", c_void_p),
        ("minimap", c_void_p),
    ]


class HighgroundError(Exception):
    pass


class Highground:
    """Every function returns a status and takes its result last, so two methods serve them all."""

    def __init__(self, path: str) -> None:
        self.library = CDLL(path)
        self.library.hg_error_message.restype = c_char_p
        self.objects: list[Handle] = []

    def call(self, name: str, *arguments: object) -> None:
        if self.library["hg_" + name](*arguments) != 0:
            raise HighgroundError(self.library.hg_error_message().decode(errors="replace"))

    def make(self, name: str, *arguments: object) -> Handle:
        handle = Handle()
        self.call(name, *arguments, byref(handle))
        self.objects.append(handle)
        return handle

    def close(self) -> None:
        while self.objects:
            self.call("destroy", c_uint64(self.objects.pop().id))


def draw(hg: Highground, map_path: str, model_path: str) -> None:
    land = hg.make("load_map", map_path.encode(), None)
    renderer = hg.make("renderer_create", None)
    scene = hg.make("renderer_create_scene", renderer, land)
    model, bounds = Id(), Bounds()
    hg.call("scene_add_model", scene, hg.make("load_model", model_path.encode(), None), None, byref(model))
    hg.call("scene_bounds", scene, byref(bounds))

    row = (PropDesc * 5)()
    for index, prop in enumerate(row):
        point, height_m = MapPoint(bounds.high.x / 2 + 8 * index, bounds.high.z / 2), c_float()
        hg.call("scene_ground_height", scene, point, byref(height_m))
        hg.call("default_prop_desc", byref(prop))
        prop.model, prop.position = model, Position(point.x, height_m.value, point.z)
    hg.call("scene_add_props", scene, row, c_size_t(len(row)), (Id * len(row))())

    camera = Camera()
    hg.call("camera_orbit", row[2].position, c_double(60), c_float(0.4), c_float(0.7), byref(camera))
    picture = hg.make("renderer_render_still", renderer, scene, byref(Shot(camera, 0, 480, 270)), 0)
    hg.call("save_picture", picture, b"portrait.png", 0)


def main() -> None:
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    hg = Highground(sys.argv[1])
    try:
        draw(hg, sys.argv[2], sys.argv[3])
    except HighgroundError as error:
        sys.exit(str(error))
    finally:
        hg.close()


if __name__ == "__main__":
    main()
