// What every shader may use. Positions are relative to g_Origin, which is the
// camera's place in the world, so that far from the origin they do not shake.
// Names that begin with plinth_ are the renderer's own, and so take none from a project's shader.

uniform mat4 g_ViewProjection;
uniform mat4 g_Unproject; // its inverse
uniform vec3 g_Origin;
uniform vec3 g_Back;      // toward the viewer
uniform float g_Ortho;    // 1 in an orthographic view, else 0
uniform vec2 g_Size;      // of the picture, in pixels
uniform float g_Time;     // seconds that the level has run

vec3 toLinear(vec3 srgb) {
    return mix(srgb / 12.92, pow((srgb + 0.055) / 1.055, vec3(2.4)), step(0.04045, srgb));
}

vec3 toSrgb(vec3 linear) {
    linear = clamp(linear, 0.0, 1.0);
    return mix(linear * 12.92, 1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, linear));
}

vec3 toViewer(vec3 position) { return g_Ortho > 0.5 ? g_Back : normalize(-position); }

uniform vec2 g_Pixel; // metres, and metres for each of depth

// plinth_pixelAt is the size of a pixel there.
float plinth_pixelAt(vec3 position) { return g_Pixel.x + g_Pixel.y * abs(dot(position, g_Back)); }
