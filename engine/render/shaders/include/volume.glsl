// For a light's vertex shader: placeVolume does all that it must.

#include <instance>

in vec3 in_Position;
in vec4 in_Place, in_Aim, in_Glow, in_Shadow;

flat out vec4 v_Place, v_Aim, v_Glow, v_Shadow;

void placeVolume() {
    v_Place = in_Place, v_Aim = in_Aim, v_Glow = in_Glow, v_Shadow = in_Shadow;
    bool sun = in_Place.w == 0.0; // whose volume is the whole picture
    gl_Position = sun ? vec4(in_Position.xy, 1.0, 1.0) : g_ViewProjection * vec4(placePoint(in_Position), 1.0);
}
