// Notifications. A notice is stored by the very write that stores its event, so none is lost and none tells of what was
// not stored. The reconciler's notifier takes it from there.
export { notificationOf, type Notification } from './formats.ts';
export { withNotices } from './notices.ts';
