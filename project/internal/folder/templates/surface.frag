// A surface shader. Choose it as a Material's shader, and look at it in lit mode.
// Each uniform shows in the inspector. Save this file, and the editor follows.

#include <surface>

in vec3 v_Position; // relative to the camera; add g_Origin for the world
in vec3 v_Normal;
in vec2 v_Uv;
in vec4 v_Color;    // the Material's colour, as linear light

uniform vec3 u_StripeColor = vec3(0.9, 0.3, 0.1);
uniform float u_Stripes = 4.0;

void main() {
    Surface s = newSurface(v_Position, v_Normal);
    float stripe = step(0.5, fract(v_Uv.x * u_Stripes + g_Time));
    s.albedo = mix(v_Color.rgb, toLinear(u_StripeColor), stripe);
    s.alpha = v_Color.a;
    writeSurface(s);
}
