uniform sampler2D surface;
in vec3 shade, ray;
in vec2 uv;
out vec4 pixel;

void main()
{
    vec4 texel = texture(surface, uv);
    vec3 color = min(texel.rgb * shade, 1.0);
    float depth = -eye.y - ray.y;
    if (depth > 0.0)
        color = reflect_over(ray, mix(color, water_color, min(0.4 + 0.3 * depth, 1.0)));
#ifdef CUT_OUT
    if (texel.a < 0.5)
        discard;
#endif
    pixel = vec4(color, 1.0);
}
