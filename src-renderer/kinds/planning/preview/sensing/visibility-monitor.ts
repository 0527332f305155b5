import type { PlacedObserver } from '../../../../../src-main/engine/regions/observer';
import type { SceneLayout } from '../../../../../src-main/engine/scene/scene';
import { useSites } from '../../../../panels/sites/store';
import { isCityShown, useCity } from '../../../../run/map/city';
import { useWorld } from '../../../../run/store';
import { visibilityOf } from '../model/measurement';
import { currentScene, currentViewpoint, onAnyChange, usePreview } from '../model/store';
import { centralityOf, centreOf, distanceToSite, type SiteViewpoint } from '../model/viewpoint';
import { CountrySensor } from './country-sensor';
import { GpuSensor } from './gpu-sensor';
import { ObserverReport } from './observer-report';
import { RaySensor } from './ray-sensor';
import type { Sensor } from './sensor';

/** A moving observer is measured at most this often. */
const PAUSE_MS = 60;
/** After this many failures in a row the GPU is given up. */
const GPU_ATTEMPTS = 3;
const DEGREES = 180 / Math.PI;

/**
 * Measures visibility whenever the observer or the scene changes, and reports it to the world. It works with the panel
 * closed.
 */
class VisibilityMonitor {
  readonly report = new ObserverReport();
  private sensor?: Sensor;
  private failures = 0;
  private isBusy = false;
  /** It grows when a world is closed, which voids a measurement that is under way. */
  private closings = 0;
  private measured?: { scene: SceneLayout; viewpoint: SiteViewpoint };

  async catchUp(): Promise<void> {
    // While the maps are on show, the observer is the one who walks through them.
    const [scene, viewpoint] = [isCityShown() ? undefined : currentScene(), currentViewpoint()];
    if (!scene) this.forget();
    if (this.isBusy || !scene || !viewpoint) return;
    if (scene === this.measured?.scene && viewpoint === this.measured.viewpoint) return;
    this.isBusy = true;
    await this.measure(scene, viewpoint);
    await new Promise((resolve) => setTimeout(resolve, this.sensor?.pauseMs ?? PAUSE_MS));
    this.isBusy = false;
    void this.catchUp();
  }

  private forget(): void {
    this.closings++;
    this.measured = undefined;
    this.report.forget();
  }

  private async measure(scene: SceneLayout, viewpoint: SiteViewpoint): Promise<void> {
    const { country } = useWorld.getState();
    if (this.sensor && this.sensor instanceof CountrySensor !== Boolean(country)) {
      const old = this.sensor;
      this.sensor = undefined;
      old.dispose();
    }
    this.sensor ??= country ? new CountrySensor(this.failures < GPU_ATTEMPTS) : this.createSensor();
    const { sensor, closings } = this;
    const measurement = await sensor.measure(viewpoint, { ...scene, country }).catch(() => this.discard(sensor));
    if (!measurement || closings !== this.closings) return;
    this.failures = 0;
    this.measured = { scene, viewpoint };
    usePreview.setState({ measurement, pictures: sensor.pictures });
    const facesSite = centreOf(scene.site)
      .toArray()
      .every((metres, axis) => Math.abs(metres - viewpoint.lookAt[axis]) < 0.05);
    const readings = (country?.sites ?? [{ name: undefined, scene }]).map(({ name, scene: { site } }, at) => ({
      site: name,
      distance: distanceToSite(viewpoint, site),
      visibility: visibilityOf(measurement.sites?.[at] ?? measurement),
      ...(country && { centrality: centralityOf(viewpoint, site) }),
    }));
    const stand = standOf(viewpoint, facesSite && !country);
    this.report.take(viewpoint, { ...stand, readings });
  }

  private createSensor(): Sensor {
    const sensor = (this.failures < GPU_ATTEMPTS ? GpuSensor.create() : undefined) ?? new RaySensor();
    sensor.pictures.addEventListener('webglcontextlost', () => this.discard(sensor));
    return sensor;
  }

  private discard(sensor: Sensor): undefined {
    if (sensor !== this.sensor) return;
    this.sensor = undefined;
    this.measured = undefined;
    this.failures++;
    sensor.dispose();
    void this.catchUp();
  }
}

/** The preview's y is up. An observer who faces the only site needs no heading. */
function standOf({ at, lookAt }: SiteViewpoint, facesSite: boolean): PlacedObserver {
  const stand: PlacedObserver = { at: [at[0], at[2]], height: at[1] };
  if (facesSite) return stand;
  const [x, up, z] = lookAt.map((metres, axis) => metres - at[axis]);
  return { ...stand, heading: Math.atan2(z, x) * DEGREES, pitch: Math.atan2(up, Math.hypot(x, z)) * DEGREES };
}

export function startSensing(): void {
  const monitor = new VisibilityMonitor();
  onAnyChange(() => {
    monitor.report.update();
    void monitor.catchUp();
  });
  useCity.subscribe(() => void monitor.catchUp());
  useSites.subscribe(() => monitor.report.update());
  void monitor.catchUp();
}
