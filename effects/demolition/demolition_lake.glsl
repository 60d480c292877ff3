// The surface of the water.
uniform float time, reflectance, ripple;
uniform vec3 eye;
uniform vec2 pixel_size;
uniform sampler2D reflection;

const vec3 water_color = vec3(0.1, 0.3, 0.45);

float wave(float phase)
{
    float part = phase - roundEven(phase);
    return part * (0.5 - abs(part));
}

float waves(vec2 at)
{
    float swell = wave(dot(at, vec2(0.19, 0.11)) + 0.21 * time);
    float bend = swell * 7.0 + 0.6 * time;
    float chop = wave(dot(at, vec2(0.23, 0.83)) + bend);
    return swell + chop + wave(dot(at, vec2(1.13, 0.79)) + chop * 5.0 - bend);
}

vec3 reflect_over(vec3 ray, vec3 beneath)
{
    float descent = max(-ray.y, 1e-3);
    float steep = min(descent * 4.0 / length(ray), 1.0);
    float tilt = waves(eye.xz + ray.xz * (eye.y / descent)) * steep * steep * ripple;
    vec4 image = texture(reflection, gl_FragCoord.xy * pixel_size + tilt * vec2(0.02, 0.03));
    float share = mix(reflectance, 1.0, (1.0 - steep) * (1.0 - steep)) + tilt * 0.2;
    return beneath + (image.rgb - beneath * image.a) * share;
}
