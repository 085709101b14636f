import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, Redirect, Route, Router, Switch } from 'wouter';
import { call } from './api/client.ts';
import { once, useLive } from './api/live.ts';
import { WorkflowsPage } from './list/workflows-page.tsx';
import { clusterTemplates, schedules, templates } from './resources/kinds.ts';
import { EventBindingsPage } from './resources/event-bindings-page.tsx';
import { PluginsPage } from './resources/plugins-page.tsx';
import { ResourcePage } from './resources/resource-page.tsx';
import { ResourcesPage } from './resources/resources-page.tsx';
import { Frame } from './shell/frame.tsx';
import { basePath, listPath, workflowPath } from './shell/paths.ts';
import { useSession, usualNamespace } from './shell/session.ts';
import { SignInPage } from './shell/sign-in.tsx';
import { UserPage } from './shell/user-page.tsx';
import { fetched } from './ui/lazy.tsx';
import { Empty, Loaded } from './ui/states.tsx';
import { BadgeWidget, GraphWidget } from './widgets/widgets.tsx';
import { WorkflowPage } from './workflow/workflow-page.tsx';

const NewPage = fetched(async () => (await import('./resources/new-page.tsx')).NewPage);
const ReportsPage = fetched(async () => (await import('./reports/reports-page.tsx')).ReportsPage);
const ComparePage = fetched(async () => (await import('./compare/compare-page.tsx')).ComparePage);
const ApiDocsPage = fetched(async () => (await import('./api-docs/api-docs-page.tsx')).ApiDocsPage);

export function App(): ReactNode {
  return (
    <Router base={basePath()}>
      <Switch>
        <Route path="/login" component={SignInPage} />
        <Route path="/widgets/workflow-status-badges/:namespace">{(params) => <BadgeWidget {...params} />}</Route>
        <Route path="/widgets/workflow-graphs/:namespace">{(params) => <GraphWidget {...params} />}</Route>
        <Route>
          <Frame>
            <Pages />
          </Frame>
        </Route>
      </Switch>
    </Router>
  );
}

function Pages(): ReactNode {
  return (
    <Switch>
      <Route path="/" component={Home} />
      <Route path="/userinfo" component={UserPage} />
      <Route path="/new/:section/:namespace?">{(params) => <NewPage {...params} />}</Route>
      <Route path="/workflows/:namespace?">{(params) => <WorkflowsPage {...params} />}</Route>
      <Route path="/workflows/:namespace/:name">{(params) => <WorkflowPage {...params} />}</Route>
      <Route path="/archived-workflows/:namespace?">
        {({ namespace }) => <Redirect replace to={listPath('workflows', namespace)} />}
      </Route>
      <Route path="/archived-workflows/:namespace/:uid">{(params) => <ArchivedWorkflow {...params} />}</Route>

      <Route path="/workflow-templates/:namespace?">{(params) => <ResourcesPage kind={templates} {...params} />}</Route>
      <Route path="/workflow-templates/:namespace/:name">
        {(params) => <ResourcePage kind={templates} {...params} />}
      </Route>
      <Route path="/cluster-workflow-templates">{() => <ResourcesPage kind={clusterTemplates} />}</Route>
      <Route path="/cluster-workflow-templates/:name">
        {(params) => <ResourcePage kind={clusterTemplates} {...params} />}
      </Route>
      <Route path="/cron-workflows/:namespace?">{(params) => <ResourcesPage kind={schedules} {...params} />}</Route>
      <Route path="/cron-workflows/:namespace/:name">{(params) => <ResourcePage kind={schedules} {...params} />}</Route>

      <Route path="/workflow-event-bindings/:namespace?">{(params) => <EventBindingsPage {...params} />}</Route>
      <Route path="/reports/:namespace?">{(params) => <ReportsPage {...params} />}</Route>
      <Route path="/plugins/:namespace?">{(params) => <PluginsPage {...params} />}</Route>
      <Route path="/compare">{() => <ComparePage />}</Route>
      <Route path="/apidocs">{() => <ApiDocsPage />}</Route>

      <Route>
        <Empty icon={SearchX} title="There is no such page">
          <Link href="/">Go to the workflows</Link>
        </Empty>
      </Route>
    </Switch>
  );
}

function Home(): ReactNode {
  return <Redirect replace to={listPath('workflows', usualNamespace(useSession()))} />;
}

/** The address that Argo gave an archived workflow before 3.5. */
function ArchivedWorkflow({ namespace, uid }: { namespace: string; uid: string }): ReactNode {
  const record = useLive(
    uid,
    once((signal) => call('GetArchivedWorkflow', { namespace, uid }, signal)),
  );
  return <Loaded live={record}>{(workflow) => <Redirect replace to={workflowPath(workflow)} />}</Loaded>;
}
