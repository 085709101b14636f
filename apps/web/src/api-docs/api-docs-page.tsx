import { Download } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { get } from '../api/client.ts';
import { once, useLive } from '../api/live.ts';
import { useQuery } from '../shell/paths.ts';
import { SearchBox } from '../ui/controls.tsx';
import { PageHeader } from '../ui/layout.tsx';
import { Loaded } from '../ui/states.tsx';

// The usual viewers of OpenAPI make markup from strings, which the page's policy forbids.

interface Schema {
  $ref?: string;
  type?: string;
  items?: Schema;
  additionalProperties?: Schema;
  properties?: Record<string, Schema>;
}
type Schemas = Record<string, Schema>;
type Content = { description?: string; content: { 'application/json': { schema: Schema } } };

interface Operation {
  operationId: string;
  tags: string[];
  parameters: { name: string; in: string; schema: Schema }[];
  requestBody?: Content;
  responses: { 200: Content };
}

interface Document {
  paths: Record<string, Record<string, Operation>>;
  components: { schemas: Schemas };
}

export function ApiDocsPage(): ReactNode {
  const [query, changeQuery] = useQuery();
  const search = query.get('name') ?? '';
  const live = useLive(
    'openapi',
    once((signal) => get<Document>('openapi.json', signal)),
  );

  function content({ paths, components }: Document): ReactNode {
    const found = Object.entries(paths)
      .flatMap(([path, verbs]) =>
        Object.entries(verbs).map(([verb, operation]) => ({ path, verb: verb.toUpperCase(), operation })),
      )
      .filter(({ path, operation }) => `${path} ${operation.operationId}`.toLowerCase().includes(search.toLowerCase()));
    return (
      <div className="scroll padded stack api-docs">
        {found.length === 0 && <p className="quiet">No route matches.</p>}
        {Array.from(
          Map.groupBy(found, ({ operation }) => operation.tags[0]?.split('.').at(-1)),
          ([service, routes]) => (
            <section key={service}>
              <h2>{service}</h2>
              {routes.map((each) => (
                <Route key={each.operation.operationId} {...each} schemas={components.schemas} />
              ))}
            </section>
          ),
        )}
      </div>
    );
  }

  return (
    <>
      <PageHeader title="API">
        <a className="button" href="openapi.json" download>
          <Download /> OpenAPI document
        </a>
      </PageHeader>
      <search className="toolbar">
        <SearchBox label="Search the routes" value={search} onChange={(name) => changeQuery({ name })} />
        <span className="quiet">Each is also a gRPC method, on the same port.</span>
      </search>
      <Loaded live={live}>{content}</Loaded>
    </>
  );
}

/** Its content is made only when it is opened, since types refer to themselves. */
function Disclosure({ summary, children }: { summary: ReactNode; children: () => ReactNode }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{summary}</summary>
      {isOpen && <div>{children()}</div>}
    </details>
  );
}

function Route({
  verb,
  path,
  operation,
  schemas,
}: {
  verb: string;
  path: string;
  operation: Operation;
  schemas: Schemas;
}): ReactNode {
  const { operationId, parameters, requestBody, responses } = operation;
  const command = `curl -X ${verb} -H "Authorization: $ARGO_TOKEN" '${document.baseURI}${path.slice(1)}'${requestBody ? ' -d @body.json' : ''}`;
  const summary = (
    <>
      <span className="tag">{verb}</span> <code>{path}</code> <span className="quiet">{operationId}</span>
    </>
  );
  return (
    <Disclosure summary={summary}>
      {() => (
        <>
          <pre className="difference">{command}</pre>
          {parameters.map(({ name, schema, in: place }) => (
            <Type key={name} name={name} note={`in the ${place}`} schema={schema} schemas={schemas} />
          ))}
          {requestBody && (
            <Type name="Body" schema={requestBody.content['application/json'].schema} schemas={schemas} />
          )}
          <Type
            name="Answer"
            note={responses[200].description}
            schema={responses[200].content['application/json'].schema}
            schemas={schemas}
          />
        </>
      )}
    </Disclosure>
  );
}

function nameOf({ $ref, items, additionalProperties: values, type = 'any' }: Schema): string {
  if (items) return `list of ${nameOf(items)}`;
  return values ? `map of ${nameOf(values)}` : ($ref?.split(/[./]/).at(-1) ?? type);
}

function fieldsOf(schema: Schema, schemas: Schemas): Schemas {
  const inner = schema.items ?? schema.additionalProperties ?? schemas[schema.$ref?.split('/').at(-1) ?? ''];
  return inner ? fieldsOf(inner, schemas) : (schema.properties ?? {});
}

function Type({
  name,
  note,
  schema,
  schemas,
}: {
  name: string;
  note?: string;
  schema: Schema;
  schemas: Schemas;
}): ReactNode {
  const fields = Object.entries(fieldsOf(schema, schemas));
  const summary = (
    <>
      <code>{name}</code> <span className="quiet">{[nameOf(schema), note].filter(Boolean).join(' · ')}</span>
    </>
  );
  if (fields.length === 0) return <p>{summary}</p>;
  return (
    <Disclosure summary={summary}>
      {() => fields.map(([field, type]) => <Type key={field} name={field} schema={type} schemas={schemas} />)}
    </Disclosure>
  );
}
