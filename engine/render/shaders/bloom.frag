// One step of bloom. With BRIGHT it takes what is over white from the lit picture; with UP it adds a smaller level to a larger.

uniform sampler2D u_Picture;
uniform vec2 u_Size; // of what is drawn into
uniform float u_Exposure;

out vec4 out_Color;

vec3 at(float x, float y) {
    vec4 color = textureLod(u_Picture, (gl_FragCoord.xy + vec2(x, y)) / u_Size, 0.0);
#ifdef BRIGHT
    // It is capped, so that a glint of one pixel does not flash as it comes and goes. What is unlit has no exposure.
    color = clamp(mix(color, vec4(6e4, 6e4, 6e4, 0.0), isnan(color)), 0.0, 6e4);
    color.rgb *= mix(u_Exposure, 1.0, min(color.a, 1.0));
    float peak = max(color.r, max(color.g, color.b)), over = max(peak - 1.0, 0.0);
    color.rgb *= over / (1.0 + over / 12.0) / max(peak, 1.0);
#endif
    return color.rgb;
}

vec3 corners(float reach) { return (at(-reach, -reach) + at(reach, -reach) + at(-reach, reach) + at(reach, reach)) / 4.0; }

void main() {
#if defined(BRIGHT)
    out_Color = vec4(corners(0.25), 1.0);
#elif defined(UP)
    out_Color = vec4(corners(1.0), 1.0);
#else
    out_Color = vec4(corners(0.45), 1.0);
#endif
}
