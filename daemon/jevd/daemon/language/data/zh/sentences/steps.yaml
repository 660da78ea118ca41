step:
- command: verify
  check: text
  negated: true
  then: [stated, more_sights]
  needs: [plain_text]
  say:
    '(不得|不许|不准|禁止)[再](显示|出现|展示|包含){seen}': 不得出现“草稿”
    '不要[再](显示|出现|展示|包含){quotation}': 不要出现“草稿”
# Only the app could do these, so as a prohibition they would never be checked.
- command: free
  say:
    '(不要|别)[再](显示|出现|弹出|跳转|报错|崩溃)[{remark}]': 不要跳转
- command: verify
  then: [stated]
  needs: [a_part_that_should]
  say:
    '{statement}': 对话框应关闭
- say:
    '[在{thing:in}[<inside>]](找到|定位到)并{step}': 在列表中找到并打开“台灯”
- command: nothing
  then: [stated]
  say:
    '((预期|期望)[结果]|结果|验证|断言|检查点)[:]': 预期结果：
- command: nothing
  say:
    '应用已经启动': 应用已经启动
    '[其(他|它|余)[的][选项|字段|栏位|设置|设定]][都](保持|保留|使用)(默认|预设)[值|设置|设定]': 其他保持默认
    '([测试|操作]步骤|前置条件)[:]|(场景|功能|背景):[{anything}]|请|首先|最后|完成|谢谢|当|假(如|设|定)|而|此时|这时|什么(都|也)不(填[写]|输入)|不(填[写]|输入)任何(内容|信息|资料|栏位)': 操作步骤：
- command: nothing
  is_a_heading: true
  then: [cells, pairs]
  say:
    '[在{remark}]<type>(以下|如下|下列)[{remark}][:]|[按|依][照](以下|如下|下列|下表)[{remark}]<type>[{remark}][:]|填写[{remark}]表单[如下][:]': 填写以下信息：
- say:
    '(不要|别)忘(记|了){step}': 别忘了保存
- command: forbid
  then: [other_ban, more_bans]
  say:
    '[\(]<not>[再]{ban}[\)]': 不要点击“删除”
    '(保持|维持){thing:about}不变|{thing:about}(保持|维持)(不变|原样)': 保持名称不变
- command: forbid
  weak: true
  say:
    '不({action:verb}|(<click>|<tick>){thing:about})': 不保存

- command: answer
  yes: true
  permission: true
  say:
    '(允许|同意|授予)[该|此|这个]权限[请求|申请|要求]': 允许权限
- command: answer
  yes: false
  permission: true
  say:
    '(拒绝|不允许)[该|此|这个]权限[请求|申请|要求]': 拒绝权限
- command: answer
  yes: true
  optional: true
  reaches_over: true
  say:
    '(如[果]|若)(需要|有提示|询问)[,][则|就]确认': 如果需要则确认
- reaches_over: true
  say:
    '(如[果]|若[是]|要是|倘若|假如|万一){statement:condition}[的话|时][,][则|就|那么|那就|请|便]{step}': 如果出现确认弹窗，点击“确定”

- reaches_over: true
  say:
    '{statement:condition}的话[,][则|就|那就|请]{step}': 有弹窗的话就点确定

# "保存成功" tells how a step went, and is no step.
- command: verify
  check: text
  tells: success
  needs: [tells_of_success]
  then: [more_states, stated]
  say:
    '[<verify>][<should>]{words_seen}': 保存成功
- command: free
  say:
    '{action:aside}失败': 保存失败
- command: verify
  unsure: true
  then: [more_states, stated]
  needs: [a_short_control]
  say:
    '{statement}': 保存按钮置灰
- command: verify
  then: [stated, more_sights]
  needs: [about_results]
  say:
    '{statement}': 搜索结果为1条
- command: move
  operation: wait
  say:
    '(等[待|候]|稍等|停留|暂停)[一下|一会[儿]|片刻|[约]{number:aside}(秒[钟]|毫秒|ms|s)|{number:aside}]': 等待2秒
    '等[待|到][<page>|{noun:aside}](加载|载入|刷新)[完成|完毕|完|结束]': 等待页面加载完成
- command: verify
  waits: true
  say:
    '([最多]等[待|到|候]|稍(等|候)[片刻|一下]|待|直到)[{patience}][,][直(到|至)]{statement}[为止]': 等待“导出完成”出现
- command: verify
  waits: true
  has_no_verb: true
  say:
    '[最多]等[待|到][{patience}]{sight}': 等待“导出完成”
- command: verify
  then: [more_states, stated, more_sights]
  say:
    '(预期|期望)结果[是|为][:]{statement}': 预期结果：页面上能看到“台灯”
- command: verify
  then: [more_states, stated, more_sights]
  say:
    '(<verify>|结果:|那么|则)[:]{statement}': 验证列表中存在“松木书架”
- command: verify
  may_be_an_aim: true
  unsure: true
  then: [more_states, stated, more_sights]
  say:
    '(确保|保证){statement}': 确保页面显示“已保存”
- command: verify
  then: [stated, more_sights]
  has_no_verb: true
  needs: [given_text]
  say:
    '(验证|断言|(预期|期望)[结果])[:]{sight}': 验证“已保存”

- command: set_state
  verb: 完成
  checked: true
  say:
    '<put>{thing:control}标(记|示)(为|成)[已]完成': 将买牛奶标记为已完成
- command: remember
  then: [naming]
  say:
    '<remember>{thing:control}[的<value>]<as>{name:as}': 记住订单号为 n
    '<put>{thing:control}[的<value>](记(为|作)|(保存|储存|存|记录)(为|到|成)(变量|变数)){name:as}': 把订单号记为 n
- command: remember
  then: [naming]
  say:
    '<remember>{thing:control}[的<value>]': 记下第一个商品的名称
    '<put>{thing:control}[的<value>]记下来': 把邀请码记下来
- command: remember
  if_used: true
  say:
    '<keep>{thing:control}[的<value>]<as>{name:as}': 保存订单号为 n
    '<put>{thing:control}[的<value>](保存|储存|存|记录)(为|成){name:as}': 将订单号保存为 n
- command: remember
  also: true
  if_used: true
  then: [naming]
  say:
    '<keep>{thing:control}[的<value>]': 复制邀请码
- command: do
  also: true
  say:
    '{keeps:verb}{thing:record}': 保存修改

- command: sign_in
  say:
    '[<who>]((使用|用|以|通过)[<user><equals>]|<user><equals>){secret:user}[[的]身份|账号][,|、|和|及|与|/][使用|用]<password><equals>{secret:password}[进行|来|尝试|成功]<sign_in>[{remark}]': 使用账号 admin 和密码 hunter2 登录
    '<sign_in>[{remark}][,|:][使用|用]<user><equals>{secret:user}[,|、|和|及]<password><equals>{secret:password}': 登录，用户名 admin，密码 hunter2
    '[<who>](使用|用|以)[<user><equals>]{secret:user}[的][身份|账号]<sign_in>[{remark}][,|\(]<password><equals>{secret:password}[\)]': 以 admin 身份登录，密码是 hunter2
    '[<who>](使用|用|以)[{noun:aside}]{given:user}[的][身份|账号]<sign_in>[{remark}][,|\(]<password><equals>{secret:password}[\)]': 以普通用户“bob”登录（密码“x1”）
    '{given:user}(使用|用)<password><equals>{secret:password}<sign_in>': “ada”使用密码“x1”登录
    '(使用|用|以)[<user>]{given:user}\(<password><equals>{secret:password}\)<sign_in>': 以用户“ada”（密码“x1”）登录
    '<who>{secret:user}[已[经]]<sign_in>[{remark}][,|\(]<password><equals>{secret:password}[\)]': 管理员“ada”已登录，密码为“x1”
    '(使用|用|以)[<user>]{secret:user}(/|和|、){secret:password}<sign_in>[{remark}]': 用 admin/hunter2 登录
- command: sign_in
  say:
    '[<who>](使用|用|以)[<user><equals>]{secret:user}[的][身份|账号]<sign_in>[了][系统|后台|网站]': 以 ada 身份登录
    '[<who>](使用|用|以){noun:aside}{given:user}[的][身份|账号]<sign_in>[了][系统|后台|网站]': 以管理员“ada”的身份登录
- command: change_password
  say:
    '<put>[我的]密码(从|由){secret:old}<set>{secret:password}': 把密码从 old-1 改为 new-2

# 右键 is the mouse's, and no arrow key.
- command: press
  gesture: right_click
  say:
    '[在]{thing:control}[上](点击|单击|按[下]|点)[<mouse>]右键': 在报告上点击鼠标右键
- command: keys
  needs: [no_label]
  say:
    '[在{thing:field}[<inside>]](按[下|一下]|敲[击|下]|按键盘[上的]){chord}[{repeats}][<purpose>[{remark}]|搜索|搜寻|查询|{action:aside}|重做|全选|剪切|粘贴|(关闭|关掉)[<dialog>|窗口|视窗|菜单|选单]]': 按回车
    '{chord}[搜索|确认|提交]': 回车
- command: keys
  also: true
  say:
    '[在{thing:field}[<inside>]](<click>|敲[击|下])[键盘[上][的]][快捷键]{chord}[方向|快捷|组合]键[{repeats}][<purpose>[{remark}]|搜索|搜寻|查询|{action:aside}|重做|全选|剪切|粘贴|(关闭|关掉)[<dialog>|窗口|视窗|菜单|选单]]': 按下 Esc 键

- command: answer
  yes: true
  say:
    '[二次|再次]确(认|定)[删除|操作|移除]|(接受|确认)<dialog>': 确认删除
- command: answer
  yes: false
  say:
    '(关闭|关掉|取消|拒绝)[该|此|这个]<dialog>|取消删除': 关闭弹窗

- command: switch_tab
  say:
    '<open>{which_tab}[的][浏览器](标签页|分页|窗口|视窗)': 切换到新标签页
    '<open>第{number:position}个(浏览器(标签页|分页|窗口|视窗)|窗口|视窗)': 切换到第一个浏览器标签页
    '<open>{label:title}[的]浏览器(标签页|分页|窗口|视窗)': 切换到“帮助”浏览器标签页
- command: move
  operation: close_tab
  say:
    '(关闭|关掉)[当前|这个]浏览器(标签页|分页|窗口|视窗)': 关闭当前浏览器标签页
- command: move
  operation: close_tab
  to_the_end: true
  say:
    '(关闭|关掉)新[打开的](标签页|分页|窗口|视窗)': 关闭新标签页
- command: move
  operation: back
  say:
    '(返回|回到|退回)[到]上[一][个]页[面]|[浏览器]后退|<click>(系统|手机|物理)[的]返回(键|按钮)': 返回上一页
- command: move
  operation: reload
  say:
    '(刷新|重新(整理|加载|载入))[一下][当前]<page>': 刷新页面
    '下拉[<page>|列表][以|来]刷新[一下][<page>|列表]': 下拉刷新
- command: move
  operation: visit
  say:
    '<open>[网址|页面|地址]{address}[页面]': 访问 /settings
- command: move
  operation: scroll
  to_the_end: true
  say:
    '[<put>][<page>][向下|向上|往下|往上](滚[动]|卷动|滑[动]|拉|下拉)[<page>](到|至)[<page>][的]{end}': 滚动到页面底部
- command: move
  operation: scroll
  say:
    '[<put>][<page>|列表]{direction}(滚动|卷动|翻)[<page>|列表][一下|一点|一屏]': 向下滚动
    '[<page>]{upright}滑[动][<page>][一下]': 向下滑动页面
- command: find
  only_shows: true
  say:
    '[向下|向上|往下](滚动|卷动|滑动)[<page>|列表](到|至|直到(看到|出现|找到)|找到){thing:record}': 滚动到“重置”
- command: move
  operation: swipe
  say:
    '{direction}滑[动]': 向左滑动
- command: press
  gesture: swipe
  say:
    '{direction}滑[动]{thing:control}|(<put>|在){thing:control}[上]{direction}滑[动]': 向左滑动订单 7

- command: sort
  may_restate_a_sort: true
  say:
    '[<put>(列表|表格)](按[照]|依[照]|根据|以){thing:control}[进行]{sort_order}(排序|排列)': 按价格降序排序
- command: press
  sorts: true
  may_restate_a_sort: true
  say:
    '(按[照]|依[照]|根据|以){thing:control}[进行]排序': 按价格排序
- command: export
  say:
    '[<put>(它|列表|表格|结果|数据)]{exports:verb}[列表|表格|结果|数据][为|成]{formats:format}[文件|格式]': 导出为 CSV
- command: choose
  filters: true
  say:
    '(按[照]|依[照]|根据|以){label:field}(筛选|过滤)[为|出|:]{thing:entry}': 按状态筛选草稿
    '(按[照]|依[照]|根据|以){label:field}[为|:]{label:entry}[进行](筛选|过滤)': 按状态草稿筛选
    '(筛选|过滤)[出]{label:field}(为|是|:){thing:entry}[的[{remark}]]': 筛选状态为草稿的商品
    '<put>{label:field}(筛选|过滤)(为|成){thing:entry}': 将状态筛选为草稿
    '(筛选|过滤)[出]{thing:entry}': 筛选草稿
- command: drag
  say:
    '(<put>{thing:control}<drag>|<drag>{thing:control})(到|至)[列表][的]{end}': 把“联系我们”拖到列表顶部
- command: drag
  say:
    '(<put>{thing:control}<drag>|<drag>{thing:control})(到|至){thing:to}[的]{landing}': 把“联系我们”拖到“关于”上方
- command: drag
  say:
    '(<put>{thing:control}<drag>|<drag>{thing:control})(到|至|进|入){thing:to}[<inside>|上面]': 将“修复登录”拖动到“已完成”
- command: drag
  weak: true
  say:
    '<put>{thing:control}(移[动]|挪)(到|至){thing:to}[的]{landing}': 把“联系我们”移到“关于”之后
- command: press
  gesture: modified_tap
  reaches_over: true
  then: [more_presses]
  say:
    '按(住|着){modifiers:held}[键][不放][的同时|同时|并|再|,](<click>|<choose>){thing:control}': 按住 Ctrl 键点击报告
    '{modifiers:held}+<click>{thing:control}': Shift+点击报告
- command: press
  gesture: double_tap
  say:
    '(双击|按两下|连按两下|点两下){thing:control}': 双击报告
- command: press
  gesture: right_click
  say:
    '([[用]<mouse>]右键[点击|单击|点选|点]|右击){thing:control}': 右键点击报告
- command: press
  gesture: long_press
  needs: [no_modifier]
  say:
    '(长按|按住){thing:control}': 长按订单 7
- command: press
  gesture: hover
  say:
    '[<put>][鼠标|滑鼠|光标|游标](悬停|悬浮)[在|到|于|至]{thing:control}[上[方|面]]': 鼠标悬停在账户上
    '[<put>](鼠标|滑鼠|光标|游标)(移[动]|放|停)(到|至|在|入){thing:control}[上[方|面]]': 将鼠标移到账户上
- command: fill
  say:
    '<click>{thing:field}<type>{text}': 点击名称输入框输入“台灯”
  needs: [a_field]
- command: press
  say:
    '<click>{thing:control}{repeats}|[连续]<click>{repeats}{thing:control}': 点击更多两次
- command: press
  then: [more_presses]
  say:
    '[依次|依序|再次|直接]<click>[:]{thing:control}': 点击导出按钮
    '<click>{thing:control}<purpose>{remark}': 点击“导出”以下载列表
    '<click>{quote_thing:control}(确认|确定|保存|储存|提交|登录|关闭)': 点击“Yes”确认
    '<click>{thing:control}(进入|打开|跳转到|前往){quote:aside}[{remark}]': 点击购物车进入“结算”页面
- command: press
  also: true
  needs: [its_own_verb]
  say:
    '<click>{thing:control}{noun:restated}': 点击 Save 保存
- command: press
  also: true
  needs: [a_control]
  say:
    '<click>{thing:control}(筛选|过滤|排序|搜索|保存|关闭|确认|登录|新增|添加|创建|刷新|导出|切换)[{remark}]': 点击编辑链接筛选作者

- command: set_state
  checked: false
  then: [more_boxes]
  say:
    '<untick>{thing:control}': 取消勾选“精选”
    '[<put>]{thing:control}<untick>': 将“精选”取消勾选
    '(取消|去掉|去除|移除|拿掉){thing:control}[前[面]|上][的](勾选|选中|[对|打]勾[勾])[状态]': 取消“精选”的勾选
    '<put>{thing:control}[前[面]|上][的](勾选|[对|打]勾[勾])[状态](去掉|取消[掉]|去除|拿掉|移除)': 把精选前面的勾去掉
- command: set_state
  checked: true
  then: [more_boxes]
  say:
    '<tick>{thing:control}': 勾选「精选」
    '(<put>|给|在){thing:control}[前[面]|上]<tick>': 把精选勾上
- command: set_state
  needs: [a_box]
  say:
    '{turns}{thing:control}': 打开邮件提醒开关
- command: set_state
  needs: [a_box]
  say:
    '<put>{thing:control}(<set>|切换到|拨到){turns}[状态]': 将邮件提醒开关设置为开启状态
- command: set_state
  say:
    '<put>{thing:control}[切换为|设为]{turns}': 把邮件提醒关闭
- command: set_state
  flips: true
  needs: [a_box]
  say:
    '切换{thing:control}[的][状态]': 切换邮件提醒开关
- command: choose
  then: [more_entries]
  say:
    '在{thing:in}[<inside>][,]<put>{thing:field}<choose>(为|成){thing:entry}': 在返程中把座位选为一等座
    '(在|从|于){thing:field}[<inside>][,]<choose>[为|:]{thing:entry}': 在「状态」下拉选单选择「草稿」
    '<choose>{label:field}(为|:){thing:entry}': 选择状态为草稿
    '<choose>{thing:entry}(作|做)为{thing:field}': 选择家具作为分类
    '<choose>[:]{thing:entry}': 选择草稿
    '(在|从)(日历|日期选择器|滚轮|建议[列表])[<inside>]<choose>{thing:entry}': 在日历中选择2027年2月14日
    '[把|将](滚轮|选择器)(滚[动]|转[动]|滑[动]|拨)(到|至){thing:entry}': 把滚轮转到三
    '(<put>|为|给){thing:field}<choose>[为|成]{thing:entry}': 将状态选为草稿
  reaches_over: true
- command: choose
  also: true
  needs_whole_label: true
  say:
    '<choose>{label:field}{label:entry}': 选择状态草稿
    '<choose>{label:entry}{noun_thing:field}': 选择家具分类

- command: fill
  say:
    '(在|于|往|向)[{thing:field}][的][[原有|现有][的](<value>|文本|正文)][的]{edge}[处][,](<type>|追加|添加|加上|插入|补上)[:]{text}': 在备注末尾输入“！”
- command: fill
  direction: down
  say:
    '[(在|于|往|向|给|为){thing:field}[<inside>][,]]追加[输入][:]{text}': 在备注中追加“！”
- command: keys
  chord: Control+a
  say:
    '(全选|选中(全部|所有))[{thing:field}[<inside>]的](<value>|文本|代码)': 全选备注中的文字
- command: fill
  clears: true
  say:
    '(清空|清除|清掉){thing:field}[中|里[面]|内][[原有|原本|现有]的<value>]': 清空名称
    '(删除|删掉){thing:field}[中|里[面]|内][原有|原本|现有]的<value>': 删除备注中的内容
    '<put>{thing:field}[中|里[面]|内][[原有|原本|现有]的<value>][全部|都](清空|清除|清掉)': 把备注里的内容清掉
    '<put>{thing:field}[中|里[面]|内][原有|原本|现有]的<value>[全部|都](删除|删掉)': 把备注里的内容删掉
    '[<put>|保持|让]{thing:field}(清空|留空|留白|不填[写]|保持(为空|空白))|保持{thing:field}(为空|空白)|不(填[写]|输入){thing:field}': 名称留空
- command: do
  also: true
  say:
    '{clears:verb}{thing:record}': 清空购物车
- command: rename
  say:
    '<put>{thing:record}(重[新]命名|改名|更名)(为|成){text}': 将 Support 重命名为 Helpdesk
    '重[新]命名{thing:record}(为|成){text}': 重命名 Support 为 Helpdesk
    '[并]命名为{text}': 命名为 Helpdesk
- command: fill
  say:
    '<put>{thing:field}(从|由){text:old}<set>{text}': 将名称从台灯改为地毯
- command: fill
  then: [settings]
  reaches_over: true
  say:
    '(在|于|往|向|给|为){thing:field}[<inside>][,]<type>[为|:]{text}': 在「名称」栏位输入「玻璃花瓶」
    '<put>{thing:field}[的<value>]<set>[:]{text}': 将商店名称改为「市场小铺」
    '<put>{thing:field}(调[整|节|高|低]|滑[动])(到|至){text}': 把音量滑块调到 80
    '<put>{text}(<type>[到|进|至|入]|贴(到|至|入|进)){thing:field}[<inside>]': 把“台灯”填入名称
    '<type>{text}(到|至|进){thing:field}[<inside>]': 输入“台灯”到名称输入框
    '(粘贴|贴上|贴|填|输入|填写)(到|至|入|进){thing:field}[<inside>]': 粘贴到确认码输入框
    '在{thing:field}[<inside>](粘贴|贴上)': 在确认码中粘贴
    '(<type>|设置|设定|修改|更改|更新){label:field}(为|成|:|=){text}': 输入价格：18.5
    '<type>{text}(作|做)为{thing:field}': 输入“台灯”作为名称
- command: fill
  also: true
  needs_whole_label: true
  then: [guessed]
  say:
    '<type>{label:field}{text}': 输入用户名 admin
- command: fill
  also: true
  say:
    '<type>[:]{text}': 输入“台灯”
- command: attach
  say:
    '(上传|附加)[文件|档案|附件]{text}[(到|至){thing:field}]': 上传 receipt.pdf 到收据
    '在{thing:field}[<inside>](上传|附加)[文件|档案]{text}': 在收据中上传 receipt.pdf
- command: commit
  say:
    '(提交|送出)[表单]': 提交表单
- command: do
  say:
    '(执行|进行){action:verb}[操作]': 执行删除操作
- command: do
  say:
    '{saves:verb}': 保存

- say:
    '(当|假(如|设|定)|而且|请|麻烦|首先|先|最后|现在|尝试|继续|直接|接着|帮我|帮忙|需要|则|就|再次|依次|依序|同样|顺便|另外|想办法|设法|试着|给定|已知)[,]{step}': 当 我点击“导出”
- command: press
  opens: true
  given: true
  needs: [a_page]
  say:
    '<who>[正|已[经]|目前|当前](在|位于|处于){thing:control}[上|中]': 我在设定页面
- needs: [a_sure_step]
  say:
    '<who>[已[经]|先|又|再|尝试]{step}': 用户点击“导出”
- reaches_over: true
  say:
    '(在|于|从|对|针对|通过|透过|经由|利用|使用){thing:in}[<inside>][,][再]{step}': 在二次确认弹窗中点击“确定”
    '在{thing:beside}<beside>[,]{step}': 在台灯右侧点击删除
    '在[<page>][的]{side:aside}[,]{step}': 在页面右上角点击帮助
- needs: [a_click]
  say:
    '{place:in}[<inside>]{step}': 确认弹框点确定

- command: search
  weak: true
  say:
    '(搜索|搜寻|查询|检索|搜)[一下|:]{text}': 搜索“台灯”
    '(用|以|使用|按|依|通过|透过){text}[作为|为][关键(字|词)][进行|来](搜索|搜寻|查询)': 用“台灯”搜索
- command: commit
  weak: true
  say:
    '[进行|执行](搜索|搜寻|查询)': 搜索
- command: find
  weak: true
  say:
    '(找到|找出|查找|寻找|定位[到]){thing:record}': 找到「羊毛地毯」
- command: press
  opens: true
  expands: true
  weak: true
  then: [more_presses]
  say:
    '[依次]展开[:]{thing:control}': 展开服务器
- command: press
  opens: true
  weak: true
  then: [more_presses]
  say:
    '<open>[:]{thing:control}': 切换到【供应商】标签页
- command: set_state
  weak: true
  also: true
  checked: true
  verb: 开启
  say:
    '(打开|开启){thing:control}': 开启邮件提醒
- command: press
  opens: true
  weak: true
  needs: [a_page]
  say:
    '(到|去){thing:control}': 到设定页面
- command: press
  weak: true
  say:
    '(收起|折叠|收合){thing:control}': 收起详情
- command: set_state
  weak: true
  then: [more_boxes]
  say:
    '{switches:verb}{thing:control}': 启用邮件提醒
- command: give
  weak: true
  also: true
  box: 有效
  say:
    '{activates:verb}{thing:whom}': 停用 bob
- command: create
  weak: true
  noun_is_sure: true
  then: [attributes]
  say:
    '<add>[一<unit>]<named>{text}的[新]{noun}': 新增一个名为 Editors 的组
    '<add>[一<unit>][新[的]]{noun}[,](<named>|命名为|:){text}': 新增一个组，名为 Editors
- command: give
  weak: true
  gives: true
  say:
    '<put>{thing:what}{gives:verb}[到|至|进|给]{thing:whom}[<inside>]': 将 bob 加入 Support 组
    '{gives:verb}{thing:what}(到|至|进){thing:whom}[<inside>]': 添加保温杯到购物车
    '(给|为|向){thing:whom}{gives:verb}{thing:what}': 给 bob 授予工作人员状态
- command: drag
  weak: true
  also: true
  only_if_draggable: true
  say:
    '<put>{thing:control}移[动](到|至){thing:to}[<inside>]': 把“修复登录”移到“已完成”
- command: give
  weak: true
  gives: false
  say:
    '<put>{thing:what}从{thing:whom}[<inside>]{takes:verb}|从{thing:whom}[<inside>]{takes:verb}{thing:what}': 将 alice 从 Support 组移除
    '<put>{thing:what}移出{thing:whom}': 把 alice 移出 Support 组
- command: create
  weak: true
  then: [attributes]
  say:
    '<add>[一<unit>][新[的]]{noun}': 新增一个用户
- command: create
  weak: true
  also: true
  then: [attributes, quoted_names]
  say:
    '<add>[一<unit>][新[的]]{noun}[:]{text}': 添加任务“买牛奶”
    '<add>[一<unit>]{text}': 添加“买牛奶”
- command: do
  weak: true
  also: true
  say:
    '{adds:verb}{thing:record}': 新增商品
- command: move
  operation: reload
  weak: true
  also: true
  say:
    '(刷新|重新整理)[一下]': 刷新
- command: verify
  unsure: true
  then: [more_states, stated, more_sights]
  needs: [no_remark]
  say:
    '[那么|则|此时|这时]{statement}': 页面显示“保存成功”
# A label may begin with a verb.
- command: fill
  weak: true
  needs: [text_set_off]
  then: [settings]
  say:
    '{label:field}[<inside>](<type>[为|:]|<set>){text}': 开始日期填 2031-05-06
- command: choose
  weak: true
  needs: [text_set_off]
  say:
    '{label:field}[<inside>]<choose>[为|:]{thing:entry}': 发布状态选择“草稿”
- command: do
  weak: true
  then: [more_records]
  say:
    '{action:verb}[掉][{thing:record}]': 删除 bob
    '<put>{thing:record}{action:verb}[掉]': 把 bob 删除
    '(为|给|帮){thing:record}[执行|进行|办理]{action:verb}[操作]': 为 bob 办理退款
# With no 在, the field comes first.
- command: choose
  weak: true
  say:
    '{label:field}[<inside>]<choose>[为|:]{thing:entry}': 状态选择草稿
- command: fill
  weak: true
  then: [settings]
  say:
    '{label:field}[<inside>](<type>[为|:]|<set>){text}': 名称输入“台灯”
- command: fill
  weak: true
  then: [pairs]
  say:
    '{label:field}(:|=){text}': 名称：台灯
- command: free
  weak: true
  say:
    '(如果|若|否则|直到|除非|因为|验证|断言|确保|检查|计算|比较|告诉|拖[动|曳|拽]|回报|让){anything}': 计算总价

ban:
- say:
    '{drags:verb}[{thing:about}]': 拖动“关于”
- say:
    '[去](<click>|<tick>|<untick>|<choose>|<type>|修改|更改|改[动]|动|碰|打开|开启|使用){thing:about}': 点击“删除”
    '在{thing:about}[<inside>]<type>[任何内容]': 在名称中输入
- say:
    '{action:verb}[掉][任何{remark}|它|{thing:about}]': 删除 Ann
    '<put>{thing:about}{action:verb}[掉]': 把 Ann 删除
- say:
    '{thing:about}': 合并分支

repeats:
- say:
    '{number:times}(次|下)': 两次

direction:
- {direction: up, say: {'[向|往]上': 向上}}
- {direction: down, say: {'[向|往]下': 向下}}
- {direction: left, say: {'[向|往]左': 向左}}
- {direction: right, say: {'[向|往]右': 向右}}
upright:
- {direction: up, say: {'[向|往]上': 向上}}
- {direction: down, say: {'[向|往]下': 向下}}
which_tab:
- {which: newest, say: {'[最]新[[打]开]': 新打开}}
- {which: previous, say: {'(上|前)一个|之前': 上一个}}
- {which: other, say: {另一个: 另一个}}
- {nth: 0, say: {'原[来|先]': 原来}}
patience:
- say:
    '{number:seconds}秒[钟]': 45秒
    '{number:minutes}分钟': 2分钟
landing:
- {direction: up, say: {'上(方|边)|前[面|方|边]|之(前|上)': 上方}}
- {direction: down, say: {'下(方|面|边)|后[面|方|边]|之(后|下)': 下方}}
- {direction: left, say: {'左(侧|边|方|面)': 左侧}}
- {direction: right, say: {'右(侧|边|方|面)': 右侧}}
end:
- {direction: up, say: {'[最](顶(部|端)|上(方|面))': 顶部}}
- {direction: down, say: {'[最](底[部|端]|下(方|面))': 底部}}
edge:
- {direction: up, say: {'开头|最前[面]': 开头}}
- {direction: down, say: {'末尾|结尾|最后[面]': 末尾}}
turns:
- {checked: true, say: {'打开|开启|启用': 打开}}
- {checked: false, say: {'关闭|关掉|关上': 关闭}}
switches:
- {checked: true, say: {'启用|激活': 启用}}
- {checked: false, say: {'停用|禁用': 停用}}
activates:
- {gives: true, say: {'启用|激活': 启用}}
- {gives: false, say: {'停用|禁用': 停用}}

drags: [{say: {'拖(动|拽|曳)': 拖动}}]
saves: [{say: {'保存|储存': 保存}}]
keeps: [{say: {'保存|储存|复制|拷贝': 复制}}]
clears: [{say: {'清空|清除': 清空}}]
adds: [{say: {'<add>': 新增}}]
gives: [{say: {'加入|添加|新增|加|授予|赋予|分配|指派|移(动|到|至)|放[入]': 加入}}]
takes: [{say: {'移除|撤销|去掉|移出|剔除': 移除}}]

action:
- say:
    '保存|储存|提交|送出|发送|传送|发布|确认|确定|删除|移除|丢弃|舍弃|放弃|归档|封存|恢复|还原|取消|关闭|关掉|接受|同意|允许|拒绝|批准|核准': 删除
    '继续|编辑|修改|更新|重置|重设|撤销|复制|下载|导出|汇出|导入|汇入|打印|列印|分享|收藏|取消收藏|置顶|屏蔽|封锁|开始|停止|暂停|播放|运行|执行': 导出
    '订阅|退订|注册|支付|付款|购买|下单|结算|结账|预订|预约|退货|退款|转发|回复|安装|跳过|锁定|解锁|邀请|应用|套用|刷新|重试|返回|完成|同步|续借|续订|重新整理|签到|报到|归还|审核': 支付
    '登录|登入|登陆|登出|注销|退出[登录]': 退出登录

sight:
- check: showing
  say:
    '{part}': 错误提示
- check: control
  needs: [a_control]
  say:
    '{thing:control}': 保存按钮
- check: text
  needs: [plain_text]
  say:
    '{seen}': “已保存”

stated:
- again: true
  lends: text
  anew: [negated, only]
  say:
    '{does}<show>{quotation}': 不包含“台灯”
- {again: true, lends: text, anew: [negated, only], mid_sentence: true, say: {'<show>{quotation}': 显示“台灯”}}
- check: control
  again: true
  lends: places
  anew: [negated, only, text, called, enabled, checked, selected, focused]
  mid_sentence: true
  needs: [a_control]
  say:
    '[{does}]<show>{thing:control}': 有“删除”按钮
- {again: true, lends: text, anew: [negated, only], negated: true, say: {'而(不是|非){quotation}': 而不是“台灯”}}
- command: verify
  then: [more_states, stated, more_sights]
  say:
    '{statement}': 总计为4
more_states:
- check: control
  again: true
  lends: control
  anew: [negated, enabled, checked, selected, focused, match, text]
  say:
    '[{is}|{does}]{state}[状态]': 不可点击
path:
- {command: press, borrows: true, then: [path], say: {'{thing:control}': 导出}}
more_sights:
- {again: true, lends: text, anew: [text], check: control, needs: [a_control], mid_sentence: true, say: {'{thing:control}': “删除”按钮}}
- {again: true, borrows: true, lends: text, say: {'{quotation}': “台灯”}}
more_presses:
- {again: true, borrows: true, anew: [places], needs: [no_place], say: {'{thing:control}': 「个人资料」}}
more_boxes:
- {again: true, borrows: true, say: {'{thing:control}': 绿色}}
more_entries:
- {again: true, borrows: true, anew: [needs_whole_label], say: {'{thing:entry}': 绿色}}
more_records:
- {again: true, borrows: true, lends: record, say: {'{thing:record}': bobby}}
quoted_names:
- {again: true, borrows: true, say: {'{quotation}': “遛狗”}}
other_ban:
- {command: forbid, joint_only: true, then: [other_ban, more_bans], say: {'{ban}': 删除 Ann}}
more_bans:
- {again: true, borrows: true, say: {'{thing:about}': 取消}}
settings:
- {again: true, anew: [needs_whole_label], say: {'{label:field}(<set>|为|:){text}': 价格为19}}
guessed:
- {again: true, say: {'{label:field}[为|:]{text}': 密码 x1}}
pairs:
- {command: fill, then: [pairs], say: {'{label:field}(:|=){text}': 价格：19}}
cells:
- command: nothing
  then: [cells]
  say:
    '\|(字段|栏位|项目)[名[称]]\|(值|内容|数值|输入值)\|': '| 字段 | 值 |'
- command: fill
  then: [cells]
  needs: [two_cells]
  say:
    '\|{thing:field}\|{text}\|': '| 名称 | 麻布袋 |'
attributes:
- command: fill
  attribute: true
  repeats_password: true
  then: [attributes]
  say:
    '{label:field}(<set>|为|是|:){text}': 用户名为 frank
naming:
- command: nothing
  say:
    '[<put>(其|它)](记(为|作)|(保存|储存|存|记录|命名)(为|到|成))[变量|变数]{name:names_it}': 记为 sku

password:
- say:
    '<password>[是|为|:|=|(设|改)[置](为|成)]{secret:password}': 密码是 hunter2
    '<password>(从|由){secret:old}<set>{secret:password}': 密码从 old-1 改为 new-2

sort_order:
- {descending: true, say: {'降序|倒序|(从|由)(高到低|大到小|新到旧)': 降序}}
- {descending: false, say: {'升序|正序|(从|由)(低到高|小到大|旧到新)': 升序}}

exports: [{say: {'导出|汇出|下载': 导出}}]
formats: [{say: {'csv|tsv|json|xml|pdf|xls[x]|excel|yaml|zip': CSV}}]
